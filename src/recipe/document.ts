/** A labelled stretch of text. In memory offsets are UTF-16 units, end exclusive, as in `slice`. */
export interface Span {
  start: number;
  end: number;
  label: string;
}

export const spanKey = ({ start, end, label }: Span): string => `${start} ${end} ${label}`;

export interface ScoredSpan extends Span {
  score: number;
}

/** What a model makes of a document and its labels. */
export interface Judgement {
  predicted: ScoredSpan[];
  /** Orders labelled documents: the higher, the likelier that a label is wrong. */
  doubt: number;
  /** Whether `doubt` also draws on how the document fared in training, which changes its scale. */
  trainedOn: boolean;
  /** Orders unlabelled ones, from 0 to 1: how likely it is that `predicted` is wrong somewhere. */
  uncertainty: number;
}

/** What every reader ends in. Spans are sorted and never overlap. */
export interface Document {
  id: string;
  text: string;
  spans: Span[];
  file: string;
  /** Counted from 1. */
  line: number;
}

/** An empty `dev` or `test` means that there is none. */
export interface Splits {
  train: Document[];
  dev: Document[];
  test: Document[];
}
