// Ops that pick rows: embedding lookups, and the tokens that have a label.
import type { Tensor } from '@tensorflow/tfjs-core';
import { defineKernel } from '../../gpu/kernel.ts';
import type { Matrix } from '../../gpu/matrix.ts';
import { eachQuadGrid, eachQuadWgsl } from '../elementwise/each-quad.ts';
import type { FusedPass } from '../fused-pass.ts';
import type { Lookup } from '../ops.ts';
import { sampledIds, sampledOrder, type Samples } from '../sample/fused.ts';
import { lookupRows } from './lookup.ts';

/** An index outside `source`, which may be one shard of a table, gives zeros. */
const gatherKernel = defineKernel<{ accumulate: boolean }>('gather', ({ accumulate }) =>
  eachQuadWgsl(
    'u.y_rows',
    'y_quads',
    `let value = load_source(indices[row] - u.firstRow, quad);
    store_y(row, quad, value ${accumulate ? '+ peek_y(row, quad)' : ''});`,
  ),
);

/** The first of the tokens that took a row sums them all, in `order`: WebGPU has no float atomics. */
const scatterKernel = defineKernel('scatter', () =>
  eachQuadWgsl(
    'u.order_rows',
    'dy_quads',
    `let index = indices[order[row]];
    let tableRow = index - u.firstRow;
    if (tableRow >= u.gradients_rows || (row > 0u && indices[order[row - 1u]] == index)) { return; }
    var sum = peek_gradients(tableRow, quad);
    for (var at = row; at < u.order_rows && indices[order[at]] == index; at++) {
      sum += peek_dy(order[at], quad);
    }
    store_gradients(tableRow, quad, sum);`,
  ),
);

function gather(
  pass: FusedPass,
  reads: { source: Matrix; indices: Matrix },
  y: Tensor,
  { firstRow = 0, accumulate = false } = {},
): Tensor {
  const writes = { y: pass.matrix(y) };
  const grid = eachQuadGrid(writes.y);
  gatherKernel(pass.gpu, { accumulate }, { reads, writes, integers: { firstRow }, grid });
  return y;
}

export function embed(pass: FusedPass, samples: Samples, lookups: Lookup[]): Tensor {
  const indicesOf = (lookup: Lookup) =>
    lookup.by === 'sample'
      ? sampledIds(pass, samples)
      : pass.table(lookup.table, () => lookupRows(pass.batch, lookup));
  const orderOf = (lookup: Lookup) =>
    lookup.by === 'sample'
      ? sampledOrder(pass, samples)
      : pass.table(`order by ${lookup.by}`, () => {
          const rows = lookupRows(pass.batch, lookup);
          return rows.map((_, token) => token).sort((a, b) => rows[a] - rows[b] || a - b);
        });
  const trained = lookups.filter(({ table }) => pass.trains(table));
  return pass.record(
    undefined,
    trained.length > 0,
    () => {
      const y = pass.create(
        pass.batch.ids.length,
        pass.parameter(lookups[0].table).weights.columns,
      );
      let accumulate = false;
      for (const lookup of lookups) {
        for (const { firstRow, weights } of pass.shards(lookup.table)) {
          gather(pass, { source: weights, indices: indicesOf(lookup) }, y, {
            firstRow,
            accumulate,
          });
          accumulate = true;
        }
      }
      return y;
    },
    (dy) => {
      for (const lookup of trained) {
        const reads = { dy: pass.matrix(dy), indices: indicesOf(lookup), order: orderOf(lookup) };
        for (const { firstRow, gradients } of pass.shards(lookup.table)) {
          scatterKernel(pass.gpu, undefined, {
            reads,
            writes: { gradients },
            integers: { firstRow },
            grid: eachQuadGrid(reads.dy),
          });
        }
      }
      return undefined;
    },
  );
}

export function selectTargets(pass: FusedPass, x: Tensor): Tensor {
  const { ids, targets } = pass.batch;
  const pick = (from: Tensor, indices: Matrix) =>
    gather(pass, { source: pass.matrix(from), indices }, pass.create(indices.rows, from.shape[1]!));
  const targetOfToken = () => {
    const inverse = new Int32Array(ids.length).fill(-1);
    targets.forEach((token, target) => (inverse[token] = target));
    return inverse;
  };
  return pass.record(
    x,
    false,
    () =>
      pick(
        x,
        pass.table('targets', () => targets),
      ),
    (dy) => pick(dy, pass.table('target of token', targetOfToken)),
  );
}
