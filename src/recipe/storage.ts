// What the storage screen shows.

/** `other` is whatever this version has no name for, or must not open. */
export type StoredKind =
  'corpus' | 'review' | 'model' | 'run' | 'checkpoint' | 'comparison' | 'tuning' | 'other';

export interface StoredItem {
  /** The item is this key and every key below it. */
  key: string;
  /** The key without its group. A checkpoint has its run's id, and a review its corpus's. */
  id: string;
  kind: StoredKind;
  name: string;
  /** Milliseconds since 1970. */
  created?: number;
  bytes: number;
  /** A run that can be resumed, or a download. */
  unfinished: boolean;
  /** Saved by a newer Tagsmith, and so neither read nor deleted. */
  newer: boolean;
  /** The runs and comparisons that refer to it. */
  usedBy: { name: string; unfinished: boolean }[];
}
