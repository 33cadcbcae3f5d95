/** What a trained model can be turned into. */
export const EXPORT_FORMATS = ['f32', 'f16', 'onnx'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Entity F1 of the two ONNX files on the same documents. */
export interface OnnxScores {
  documents: number;
  f32: number;
  int8: number;
}
