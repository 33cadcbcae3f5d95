// Ops that pick rows: embedding lookups, and the tokens that have a label.
import type { Tensor } from '@tensorflow/tfjs-core';
import { defineKernel } from '../../gpu/kernel.ts';
import type { Matrix } from '../../gpu/matrix.ts';
import { eachQuadGrid, eachQuadWgsl } from '../elementwise/each-quad.ts';
import type { FusedPass } from '../fused-pass.ts';
import type { Lookup } from '../ops.ts';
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

/** One thread sums all the tokens that took a row, in a fixed order: WebGPU has no float atomics. */
const scatterKernel = defineKernel('scatter', () =>
  eachQuadWgsl(
    'u.groupStarts_rows - 1u',
    'dy_quads',
    `let tableRow = indices[order[groupStarts[row]]] - u.firstRow;
    if (tableRow >= u.gradients_rows) { return; }
    var sum = peek_gradients(tableRow, quad);
    let end = groupStarts[row + 1u];
    for (var at = groupStarts[row]; at < end; at++) { sum += peek_dy(order[at], quad); }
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

function addTableGradient(pass: FusedPass, lookup: Lookup, indices: Matrix, dy: Matrix): void {
  const rows = lookupRows(pass.batch, lookup);
  const sorted = rows.map((_, token) => token).sort((a, b) => rows[a] - rows[b] || a - b);
  const order = pass.table(`order by ${lookup.by}`, () => sorted);
  const groupStarts = pass.table(`groups by ${lookup.by}`, () => [
    ...[...sorted.keys()].filter((at) => rows[sorted[at]] !== rows[sorted[at - 1]]),
    sorted.length,
  ]);
  for (const { firstRow, gradients } of pass.shards(lookup.table)) {
    scatterKernel(pass.gpu, undefined, {
      reads: { dy, indices, order, groupStarts },
      writes: { gradients },
      integers: { firstRow },
      grid: eachQuadGrid({ rows: groupStarts.rows - 1, columns: dy.columns }),
    });
  }
}

export function embed(pass: FusedPass, lookups: Lookup[]): Tensor {
  const indicesOf = (lookup: Lookup) =>
    pass.table(lookup.table, () => lookupRows(pass.batch, lookup));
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
      for (const lookup of trained)
        addTableGradient(pass, lookup, indicesOf(lookup), pass.matrix(dy));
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
