import type { Tensor } from '@tensorflow/tfjs-core';
import { defineKernel } from '../../gpu/kernel.ts';
import type { Activation } from '../../recipe/architecture.ts';
import type { FusedPass } from '../fused-pass.ts';
import type { Dropout } from '../ops.ts';
import { activationWgsl } from './activation.ts';
import { dropoutUniforms, tokenDropoutWgsl, tokenPlaces } from './dropout-mask.ts';
import { eachQuadGrid, eachQuadWgsl } from './each-quad.ts';

const storeEach = (value: string): string =>
  eachQuadWgsl('u.y_rows', 'y_quads', `store_y(row, quad, ${value});`);

const activationKernel = defineKernel<Activation>(
  'activation',
  (activation, has) =>
    activationWgsl(activation) +
    storeEach(
      has('dy')
        ? 'peek_dy(row, quad) * activationSlope(peek_x(row, quad))'
        : 'activate(peek_x(row, quad))',
    ),
);

const dropoutKernel = defineKernel(
  'dropout',
  () =>
    tokenDropoutWgsl('x_columns') + storeEach('peek_x(row, quad) * keepQuad(maskOf(row), quad)'),
);

export function activate(pass: FusedPass, x: Tensor, activation: Activation): Tensor {
  const run = (input: Tensor, dy?: Tensor): Tensor => {
    const y = pass.createLike(input);
    activationKernel(pass.gpu, activation, {
      reads: { x: pass.matrix(input), dy: dy && pass.matrix(dy) },
      writes: { y: pass.matrix(y) },
      grid: eachQuadGrid(pass.matrix(y)),
    });
    return y;
  };
  return pass.record(
    x,
    false,
    (save) => {
      save?.([x]);
      return run(x);
    },
    (dy, [input]) => run(input, dy),
  );
}

export function dropout(pass: FusedPass, x: Tensor, settings: Dropout): Tensor {
  if (!pass.active(settings)) return x;
  const run = (input: Tensor): Tensor => {
    const y = pass.createLike(input);
    dropoutKernel(pass.gpu, undefined, {
      reads: { x: pass.matrix(input), places: tokenPlaces(pass) },
      writes: { y: pass.matrix(y) },
      ...dropoutUniforms(settings),
      grid: eachQuadGrid(pass.matrix(y)),
    });
    return y;
  };
  return pass.record(x, false, () => run(x), run);
}
