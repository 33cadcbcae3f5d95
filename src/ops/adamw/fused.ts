// Gradient clipping and AdamW over whole slabs. The norm never leaves the GPU.
import { defineKernel } from '../../gpu/kernel.ts';
import { sliceRows } from '../../gpu/matrix.ts';
import { eachQuadGrid, eachQuadWgsl } from '../elementwise/each-quad.ts';
import type { Workspace } from '../fused-pass.ts';
import { eachLineGrid, eachLineWgsl, type Team } from '../norm/reduction.ts';
import type { Update } from '../ops.ts';
import { BETA_1, BETA_2, biasCorrections, CLIP_EPSILON, EPSILON } from './constants.ts';

const PARTS_PER_SLAB = 1024;

const squaresKernel = defineKernel<Team>('gradient squares', (team) =>
  eachLineWgsl(
    team,
    'u.parts_rows',
    `let count = u.gradients_rows * gradients_quads;
    let share = (count + u.parts_rows - 1u) / u.parts_rows;
    let end = min((line + 1u) * share, count);
    var sum = vec4f();
    for (var at = line * share + lane; at < end; at += LANES) {
      let gradient = gradients[at];
      sum += gradient * gradient;
    }
    let squares = total(teamAdd(sum, lane));
    if (lane == 0u) { parts[line] = squares; }`,
  ),
);

const clipKernel = defineKernel<Team>('gradient clip', (team) =>
  eachLineWgsl(
    team,
    '1u',
    `var sum = 0.0;
    for (var at = lane; at < u.parts_rows; at += LANES) { sum += parts[at]; }
    let norm = sqrt(teamAdd(vec4f(sum), lane).x);
    if (lane == 0u) { clip[0] = min(1.0, u.maxGradientNorm / (norm + ${CLIP_EPSILON})); }`,
  ),
);

const updateKernel = defineKernel('adamw', () =>
  eachQuadWgsl(
    'u.weights_rows',
    'weights_quads',
    `let gradient = clip[0] * gradients[id.x];
    let first = ${BETA_1} * firstMoments[id.x] + ${1 - BETA_1} * gradient;
    let second = ${BETA_2} * secondMoments[id.x] + ${1 - BETA_2} * gradient * gradient;
    let signedScale = rates[row];
    let rate = u.learningRate * abs(signedScale);
    let kept = 1.0 - rate * select(0.0, u.weightDecay, signedScale > 0.0);
    weights[id.x] = kept * weights[id.x] - rate * u.first * first / (sqrt(u.second * second) + ${EPSILON});
    firstMoments[id.x] = first;
    secondMoments[id.x] = second;
    gradients[id.x] = vec4f();`,
  ),
);

export function adamW({ gpu, slabs, variants: { team } }: Workspace, update: Update): void {
  const { step, learningRate, weightDecay, maxGradientNorm } = update;
  const tensors = [slabs.trained.length * PARTS_PER_SLAB, 1].map((n) => gpu.createTensor(n, 1, n));
  const [parts, clip] = tensors.map((tensor) => gpu.matrix(tensor));
  slabs.trained.forEach(({ gradients }, index) =>
    squaresKernel(gpu, team, {
      reads: { gradients },
      writes: { parts: sliceRows(parts, index * PARTS_PER_SLAB, PARTS_PER_SLAB) },
      grid: eachLineGrid(team, PARTS_PER_SLAB),
    }),
  );
  clipKernel(gpu, team, {
    reads: { parts },
    writes: { clip },
    floats: { maxGradientNorm },
    grid: [1],
  });
  for (const { rates, ...writes } of slabs.trained) {
    updateKernel(gpu, undefined, {
      reads: { clip, rates },
      writes,
      floats: { learningRate, weightDecay, ...biasCorrections(step) },
      grid: eachQuadGrid(writes.weights),
    });
  }
  for (const tensor of tensors) tensor.dispose();
}
