// What both implementations of sampling start from.
import { hash } from '../../recipe/random.ts';
import type { Batch } from '../batch.ts';

/** The batch's ids with each target's label in place of whatever masks it. */
export function originalIds({ ids, targets, labels }: Batch): Int32Array {
  const original = ids.slice();
  targets.forEach((token, target) => (original[token] = labels[target]));
  return original;
}

/** Seeds each target's sample, however windows are packed. Scoring has no key, hence the label. */
export function sampleKeys({ windows, positions, targets, labels }: Batch): Int32Array {
  let window = 0;
  return targets.map((token, target) => {
    while (token >= windows[window].start + windows[window].length) window++;
    return hash(windows[window].dropoutKey, positions[token], labels[target]);
  });
}
