// Dropout, residual and layer norm in one kernel each way.
import type { Tensor } from '@tensorflow/tfjs-core';
import { defineKernel } from '../../gpu/kernel.ts';
import { dropoutUniforms, tokenDropoutWgsl, tokenPlaces } from '../elementwise/dropout-mask.ts';
import type { FusedPass } from '../fused-pass.ts';
import type { Residual } from '../ops.ts';
import { addColumnSums } from './column-sums.ts';
import { eachLineGrid, eachLineWgsl, eachOwnQuad, type Team } from './reduction.ts';

const NO_DROPOUT_WGSL = `fn maskOf(row: u32) -> vec2u { return vec2u(); }
  fn keepQuad(mask: vec2u, quad: u32) -> vec4f { return vec4f(1); }`;

const forwardKernel = defineKernel<Team>(
  'norm',
  (team, has) =>
    (has('places') ? tokenDropoutWgsl('x_columns') : NO_DROPOUT_WGSL) +
    eachLineWgsl(
      team,
      'u.x_rows',
      `let mask = maskOf(line);
      var sum = vec4f();
      ${eachOwnQuad(
        'x',
        `let value = load_x(line, quad) * keepQuad(mask, quad) ${has('residual') ? '+ load_residual(line, quad)' : ''};
        store_y(line, quad, value);
        sum += value;`,
      )}
      let mean = total(teamAdd(sum, lane)) / f32(x_columns);
      var squares = vec4f();
      ${eachOwnQuad('x', 'let centred = within_y(quad, peek_y(line, quad) - mean); squares += centred * centred;')}
      let scale = inverseSqrt(total(teamAdd(squares, lane)) / f32(x_columns) + u.epsilon);
      ${has('scales') ? 'if (lane == 0u) { scales[line] = scale; }' : ''}
      ${eachOwnQuad(
        'x',
        `let value = (peek_y(line, quad) - mean) * scale;
        ${has('normalised') ? 'store_normalised(line, quad, value);' : ''}
        store_y(line, quad, value * peek_weight(0, quad) + peek_bias(0, quad));`,
      )}`,
    ),
);

const backwardKernel = defineKernel<Team>(
  'norm gradient',
  (team, has) =>
    (has('places') ? tokenDropoutWgsl('dy_columns') : NO_DROPOUT_WGSL) +
    eachLineWgsl(
      team,
      'u.dy_rows',
      `let mask = maskOf(line);
      var sum = vec4f();
      var aligned = vec4f();
      ${eachOwnQuad(
        'dy',
        `let slope = load_dy(line, quad) * peek_weight(0, quad);
        sum += slope;
        aligned += slope * peek_normalised(line, quad);`,
      )}
      let means = teamAdd(vec4f(total(sum), total(aligned), 0, 0), lane) / f32(dy_columns);
      let scale = scales[line];
      ${eachOwnQuad(
        'dy',
        `let slope = peek_dy(line, quad) * peek_weight(0, quad);
        let value = scale * (slope - means.x - means.y * peek_normalised(line, quad));
        ${has('dResidual') ? 'store_dResidual(line, quad, value);' : ''}
        store_dx(line, quad, value * keepQuad(mask, quad));`,
      )}`,
    ),
);

export function norm(
  pass: FusedPass,
  x: Tensor,
  layer: string,
  epsilon: number,
  residual?: Residual,
): Tensor {
  const { gpu, matrix, variants } = pass;
  const [weight, bias] = [pass.parameter(`${layer}.weight`), pass.parameter(`${layer}.bias`)];
  const dropout = pass.active(residual?.dropout);
  const places = dropout && tokenPlaces(pass);
  const { integers, floats } = dropoutUniforms(dropout);
  const grid = eachLineGrid(variants.team, matrix(x).rows);
  return pass.record(
    x,
    pass.trains(`${layer}.weight`),
    (save) => {
      const y = pass.createLike(x);
      const saved = save ? [pass.createLike(x), pass.createLike(x, 1)] : [];
      const [normalised, scales] = saved.map(matrix);
      forwardKernel(gpu, variants.team, {
        reads: {
          x: matrix(x),
          residual: residual && matrix(residual.input),
          weight: weight.weights,
          bias: bias.weights,
          places,
        },
        writes: { y: matrix(y), normalised, scales },
        integers,
        floats: { ...floats, epsilon },
        grid,
      });
      save?.(saved);
      return y;
    },
    (dy, saved) => {
      const [normalised, scales] = saved.map(matrix);
      const dx = pass.createLike(dy);
      const dResidual = residual && pass.leaveResidualGradient(residual.input, dy);
      backwardKernel(gpu, variants.team, {
        reads: { dy: matrix(dy), normalised, scales, weight: weight.weights, places },
        writes: { dx: matrix(dx), dResidual: dResidual && matrix(dResidual) },
        integers,
        floats,
        grid,
      });
      if (bias.gradients) {
        const sums = { sums: bias.gradients, weightedSums: weight.gradients };
        addColumnSums(pass, { x: matrix(dy), factors: normalised }, sums);
      }
      return dx;
    },
  );
}
