import { defineKernel } from '../../gpu/kernel.ts';
import { quadCount, type Matrix } from '../../gpu/matrix.ts';
import type { FusedPass } from '../fused-pass.ts';
import { eachLineGrid, eachLineWgsl, type Team } from './reduction.ts';

const kernel = defineKernel<Team>('column sums', (team, has) =>
  eachLineWgsl(
    team,
    'x_quads',
    `var sum = vec4f();
    var weighted = vec4f();
    for (var row = lane; row < u.x_rows; row += LANES) {
      let value = peek_x(row, line);
      sum += value;
      ${has('factors') ? 'weighted += value * peek_factors(row, line);' : ''}
    }
    sum = teamAdd(sum, lane);
    weighted = teamAdd(weighted, lane);
    if (lane == 0u) {
      store_sums(0, line, peek_sums(0, line) + sum);
      ${has('factors') ? 'store_weightedSums(0, line, peek_weightedSums(0, line) + weighted);' : ''}
    }`,
  ),
);

/** Adds the column sums of x to `sums`, and those of x * factors to `weightedSums`. */
export function addColumnSums(
  { gpu, variants }: FusedPass,
  reads: { x: Matrix; factors?: Matrix },
  writes: { sums: Matrix; weightedSums?: Matrix },
): void {
  const grid = eachLineGrid(variants.team, quadCount(reads.x.columns));
  kernel(gpu, variants.team, { reads, writes, grid });
}
