import { expect, test } from 'vitest';
import { typicalBatches } from './batches.ts';
import { entry } from './cells.ts';
import { resultRow } from './report.ts';

const result = (contestant, ...seconds) => ({
  entry: entry(contestant, 'ner', 'small', [Array(16).fill(32)]),
  measurement: { device: '', samples: [seconds.map((seconds) => ({ seconds }))] },
});

test('a row gives the median rate, the ratio and the useful FLOP/s', () => {
  const row = resultRow('cell', result('jax-js', 9, 4, 1), result('Tagsmith', 1));
  // 512 tokens x 6 x 12 layers x (786,432 + 16,384) = 29.6 GFLOP in 4 seconds.
  expect(row).toBe('| cell | jax-js | 128 | 4x | 7.4 |  |  |  |');
});

test('bucketed batches need less padding than shuffled ones', () => {
  const lengths = Array.from({ length: 480 }, (_, index) => 3 + (index % 120));
  const padding = (order) =>
    typicalBatches(lengths, order).map((batch) => Math.max(...batch) - Math.min(...batch));
  expect(padding('bucketed')).toEqual([3, 3, 3]);
  expect(Math.min(...padding('shuffled'))).toBeGreaterThan(50);
});
