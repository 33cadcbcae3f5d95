/** A labelled stretch of text. In memory offsets are UTF-16 units, end exclusive, as in `slice`. */
export interface Span {
  start: number;
  end: number;
  label: string;
}

export interface ScoredSpan extends Span {
  score: number;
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
