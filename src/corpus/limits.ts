import { refuse } from '../recipe/problem.ts';

export const MAX_ARCHIVE_DEPTH = 3;
/** A document is tokenized whole. */
export const MAX_DOCUMENT_CHARACTERS = 10_000_000;

const LIMITS = {
  corpus: { what: 'The corpus, once unpacked,', megabytes: 1100 },
  // A workbook is parsed whole, where every other format streams.
  workbook: { what: 'The workbook, once unpacked,', megabytes: 300 },
  record: { what: 'A single line or record', megabytes: 120 },
};

export function checkSize(kind: keyof typeof LIMITS, bytes: number): void {
  if (bytes > LIMITS[kind].megabytes * 1e6) refuse({ code: 'corpus-too-large', ...LIMITS[kind] });
}

/** Collects a stream of unknown length, and stops as soon as it takes the corpus past its limit. */
export async function collect(
  stream: ReadableStream<Uint8Array>,
  usedBytes: number,
  onProgress?: (bytes: number) => void,
): Promise<Blob> {
  const parts: Blob[] = [];
  const write = (chunk: Uint8Array): void => {
    checkSize('corpus', (usedBytes += chunk.length));
    onProgress?.(usedBytes);
    parts.push(new Blob([chunk as BlobPart]));
  };
  await stream.pipeTo(new WritableStream({ write }));
  return new Blob(parts);
}
