/** A token and where it lies in its word, in UTF-16 units. */
export interface Piece {
  id: number;
  start: number;
  end: number;
}

/** What differs between WordPiece, BPE and Unigram. Offsets and caching are the tokenizer's. */
export interface Scheme {
  /** The runs of characters that are normalised as one, by where they start. */
  clusters?(text: string): Map<number, string> | undefined;
  normalize(unit: string): string;
  /** Put before a text that does not start with it. */
  prefix?: string;
  /** Matches each word of a normalised text. */
  words: RegExp;
  split(word: string): Piece[];
  /** A token's spelling as people would read it. */
  display(spelling: string): string;
}
