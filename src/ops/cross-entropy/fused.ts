// The output layer and its loss as one op. Logits exist for one chunk of targets at a time: they
// become their own gradient in place, and are spent before the next chunk's are made.
import type { Tensor } from '@tensorflow/tfjs-core';
import { defineKernel } from '../../gpu/kernel.ts';
import { ALIGNED_VALUES, roundUp, sliceColumns, sliceRows, type Matrix } from '../../gpu/matrix.ts';
import { eachQuadGrid, eachQuadWgsl } from '../elementwise/each-quad.ts';
import type { FusedPass } from '../fused-pass.ts';
import { multiply } from '../linear/fused.ts';
import { addColumnSums } from '../norm/column-sums.ts';
import { eachLineGrid, eachLineWgsl, eachOwnQuad, type Team } from '../norm/reduction.ts';
import type { Projection } from '../ops.ts';
import { originalIds } from '../sample/draws.ts';
import { sampledIds, sampler, type Samples } from '../sample/fused.ts';

/** Logits in one chunk (32 MiB), unless the fewest rows that can be bound hold more. */
export const CHUNK_LOGITS = 2 ** 23;

const kernel = defineKernel<{ team: Team; gradient: boolean }>(
  'cross-entropy',
  ({ team, gradient }) =>
    eachLineWgsl(
      team,
      'u.logits_rows',
      `const LOWEST = vec4f(-1e30);
    const COLUMNS = vec4u(0, 1, 2, 3);
    let label = vec4u(labels[line]);
    var most = LOWEST;
    var sums = vec4f();
    var right = vec4f();
    ${eachOwnQuad(
      'logits',
      `let columns = 4u * quad + COLUMNS;
      let value = select(LOWEST, peek_logits(line, quad), columns < vec4u(logits_columns));
      let raised = max(most, value);
      sums = sums * exp(most - raised) + exp(value - raised);
      most = raised;
      right += select(vec4f(), value, columns == label);`,
    )}
    let tops = teamMax(most, lane);
    let top = max(max(tops.x, tops.y), max(tops.z, tops.w));
    let totals = teamAdd(vec4f(total(sums * exp(most - top)), total(right), 0, 0), lane);
    let logSum = top + log(totals.x);
    if (lane == 0u) { losses[line] = logSum - totals.y; }
    ${
      gradient
        ? eachOwnQuad(
            'logits',
            `let wanted = vec4f(4u * quad + COLUMNS == label);
            store_logits(line, quad, u.lossScale * (exp(peek_logits(line, quad) - logSum) - wanted));`,
          )
        : ''
    }`,
    ),
);

const replacedKernel = defineKernel<{ gradient: boolean }>('replaced-loss', ({ gradient }) =>
  eachQuadWgsl(
    'u.logits_rows',
    '1u',
    `let sign = select(-1.0, 1.0, sampled[row] == original[row]);
    let wrongness = sign * peek_logits(row, 0u).x;
    let small = exp(-abs(wrongness));
    losses[row] = max(wrongness, 0.0) + log(1.0 + small);
    let slope = sign * select(small, 1.0, wrongness > 0.0) / (1.0 + small);
    ${gradient ? 'store_logits(row, 0u, vec4f(u.lossScale * slope));' : ''}`,
  ),
);

function computeLogits(pass: FusedPass, x: Matrix, projection: Projection, logits: Matrix): void {
  const bias = pass.parameter(projection.bias).weights;
  for (const { firstRow, weights } of pass.shards(projection.weight)) {
    const [c, biasPart] = [logits, bias].map((whole) =>
      sliceColumns(whole, firstRow, weights.rows),
    );
    multiply(pass, 'forward', { a: x, b: weights, c, bias: biasPart });
  }
}

function addGradients(
  pass: FusedPass,
  x: Matrix,
  projection: Projection,
  dLogits: Matrix,
  dx: Matrix,
): void {
  const biasGradients = pass.parameter(projection.bias).gradients;
  for (const { firstRow, weights, gradients } of pass.shards(projection.weight)) {
    const a = sliceColumns(dLogits, firstRow, weights.rows);
    const sums = biasGradients && sliceColumns(biasGradients, firstRow, weights.rows);
    multiply(pass, 'inputGradient', { a, b: weights, c: dx, accumulate: firstRow > 0 });
    if (gradients)
      multiply(pass, 'weightGradient', { a, b: x, c: gradients, rowSums: sums, accumulate: true });
    else if (sums) addColumnSums(pass, { x: a }, { sums });
  }
}

export function logits(pass: FusedPass, x: Tensor, projection: Projection): Tensor {
  const { rows } = pass.matrix(x);
  const classes = pass.parameter(projection.bias).weights.columns;
  const y = pass.create(rows, classes, 2 ** Math.ceil(Math.log2(rows)));
  computeLogits(pass, pass.matrix(x), projection, pass.matrix(y));
  return y;
}

/** Launches what makes a chunk's logits into its losses and, if asked, into their own gradient. */
type LossLaunch = (
  chunk: (whole: Matrix) => Matrix,
  gradient: boolean,
  given: { writes: { logits: Matrix; losses: Matrix }; floats: { lossScale: number } },
) => void;

function outputLoss(
  pass: FusedPass,
  x: Tensor,
  projection: Projection,
  launch: LossLaunch,
): Tensor {
  const { matrix } = pass;
  const classes = pass.parameter(projection.bias).weights.columns;
  const stride = roundUp(classes, 4);
  const fitting = Math.max(1, Math.floor(CHUNK_LOGITS / stride / ALIGNED_VALUES)) * ALIGNED_VALUES;
  const chunkRows = Math.min(fitting, x.shape[0]);
  return pass.record(
    x,
    pass.trains(projection.bias),
    (save) => {
      const losses = pass.createLike(x, 1);
      const dx = save && pass.createLike(x);
      const room = matrix(pass.create(chunkRows, stride, chunkRows));
      for (let first = 0; first < matrix(x).rows; first += chunkRows) {
        const rows = Math.min(chunkRows, matrix(x).rows - first);
        const chunk = (whole: Matrix) => sliceRows(whole, first, rows);
        const chunkLogits = { ...room, rows, columns: classes };
        computeLogits(pass, chunk(matrix(x)), projection, chunkLogits);
        launch(chunk, !!dx, {
          writes: { logits: chunkLogits, losses: chunk(matrix(losses)) },
          floats: { lossScale: pass.training?.lossScale ?? 0 },
        });
        if (dx) addGradients(pass, chunk(matrix(x)), projection, chunkLogits, chunk(matrix(dx)));
      }
      save?.([dx!]);
      return losses;
    },
    (_, [dx]) => dx.clone(),
  );
}

export function crossEntropy(
  pass: FusedPass,
  samples: Samples,
  x: Tensor,
  projection: Projection,
  sample = false,
): Tensor {
  const { team } = pass.variants;
  const labels = pass.table('labels', () => pass.batch.labels);
  const draw = sample ? sampler(pass, samples) : undefined;
  return outputLoss(pass, x, projection, (chunk, gradient, given) => {
    const { logits } = given.writes;
    draw?.(logits, chunk);
    const grid = eachLineGrid(team, logits.rows);
    kernel(pass.gpu, { team, gradient }, { ...given, reads: { labels: chunk(labels) }, grid });
  });
}

export function replacedLoss(
  pass: FusedPass,
  samples: Samples,
  x: Tensor,
  projection: Projection,
): Tensor {
  const original = pass.table('original ids', () => originalIds(pass.batch));
  return outputLoss(pass, x, projection, (chunk, gradient, given) => {
    const reads = { sampled: chunk(sampledIds(pass, samples)), original: chunk(original) };
    const grid = eachQuadGrid(given.writes.logits);
    replacedKernel(pass.gpu, { gradient }, { ...given, reads, grid });
  });
}
