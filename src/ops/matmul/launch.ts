import type { Gpu } from '../../gpu/device.ts';
import { defineKernel } from '../../gpu/kernel.ts';
import { quadCount, reshape, roundUp, type Matrix } from '../../gpu/matrix.ts';
import { eachQuadGrid, eachQuadWgsl } from '../elementwise/each-quad.ts';
import { finishWgsl, matmulWgsl, type Finish, type Tile } from './wgsl.ts';

/** The three products of a linear layer y = x w^T. */
export type Layout = 'forward' | 'inputGradient' | 'weightGradient';

export interface Product extends Finish {
  a: Matrix;
  b: Matrix;
  c: Matrix;
  bias?: Matrix;
  before?: Matrix;
  /** Receives the row sums of `a`, which for a weight gradient are the bias gradient. */
  rowSums?: Matrix;
}

/** Room for the parts of a split sum. One size, so that the pool holds one such buffer. */
const PART_VALUES = 2 ** 22;
const LEAST_PART_DEPTH = 384;

const multiplyKernel = defineKernel('matmul', matmulWgsl);
const sumPartsKernel = defineKernel<Finish>(
  'matmul parts',
  (finish, has) => `${finishWgsl(finish, has)}
    ${eachQuadWgsl(
      'u.c_rows',
      'parts_quads',
      `var sum = vec4f();
      for (var at = row; at < u.parts_rows; at += u.c_rows) { sum += peek_parts(at, quad); }
      if (quad < c_quads) { finish(row, quad, sum); } else { finishRowSum(row, sum.x); }`,
    )}`,
);

export function matmul(gpu: Gpu, layout: Layout, tile: Tile, product: Product): void {
  const { a, b, c, bias, before, rowSums, ...finish } = product;
  const transposeA = layout === 'weightGradient';
  const options = {
    tile,
    transposeA,
    transposeB: layout === 'forward',
    finish,
    rowSums: !!rowSums,
  };
  const results = { c, before, rowSums: rowSums && reshape(rowSums, 1) };
  const depth = transposeA ? a.rows : a.columns;
  const groups = [
    Math.ceil(c.columns / (tile.threads[1] * tile.outputs[1])),
    Math.ceil(c.rows / (tile.threads[0] * tile.outputs[0])),
  ];
  const partColumns = 4 * (quadCount(c.columns) + 1);
  const wantedParts = Math.min(
    Math.ceil(tile.minimumGroups / (groups[0] * groups[1])),
    Math.floor(depth / LEAST_PART_DEPTH),
    Math.floor(PART_VALUES / (c.rows * partColumns)),
  );
  const partDepth = roundUp(depth / Math.max(wantedParts, 1), tile.depth);
  const partCount = Math.ceil(depth / partDepth);
  const integers = { rows: c.rows, depthBlocks: quadCount(depth), partBlocks: partDepth / 4 };
  const grid = [...groups, partCount];
  if (partCount === 1) {
    multiplyKernel(gpu, options, { reads: { a, b, bias }, writes: results, integers, grid });
    return;
  }

  const room = gpu.createTensor(PART_VALUES, 1, PART_VALUES);
  const parts = { ...reshape(gpu.matrix(room), partColumns), rows: partCount * c.rows };
  multiplyKernel(gpu, options, { reads: { a, b }, writes: { parts }, integers, grid });
  sumPartsKernel(gpu, finish, {
    reads: { parts, bias },
    writes: results,
    grid: eachQuadGrid({ rows: c.rows, columns: partColumns }),
  });
  room.dispose();
}
