import { NO_LABEL } from '../../src/ops/batch.ts';
import type { Batch } from '../contestant.ts';

const MASKED_OUT = -1e9;

/** A batch as the peers need it: a rectangle as wide as its longest sequence. */
export interface Padded {
  rows: number;
  length: number;
  ids: Int32Array<ArrayBuffer>;
  /** Added to the attention scores of each key. */
  keyBias: Float32Array<ArrayBuffer>;
  /** Where the labelled tokens are in the flattened rectangle. The head runs on these alone. */
  positions: Int32Array<ArrayBuffer>;
  targets: Int32Array<ArrayBuffer>;
}

export function pad(batch: Batch): Padded {
  const length = Math.max(...batch.map(({ ids }) => ids.length));
  const ids = new Int32Array(batch.length * length);
  const labels = new Int32Array(ids.length).fill(NO_LABEL);
  const keyBias = new Float32Array(ids.length).fill(MASKED_OUT);
  batch.forEach((example, row) => {
    ids.set(example.ids, row * length);
    labels.set(example.labels, row * length);
    keyBias.fill(0, row * length, row * length + example.ids.length);
  });
  const positions = Int32Array.from(labels.keys()).filter((at) => labels[at] !== NO_LABEL);
  const targets = positions.map((at) => labels[at]);
  return { rows: batch.length, length, ids, keyBias, positions, targets };
}
