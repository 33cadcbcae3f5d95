import type { Batch } from '../batch.ts';
import type { Lookup } from '../ops.ts';

/** The table row that each token takes. */
export function lookupRows(batch: Batch, { by, firstRow = 0 }: Lookup): Int32Array {
  if (by === 'id') return batch.ids;
  return batch.positions.map((position) => firstRow + (by === 'position' ? position : 0));
}
