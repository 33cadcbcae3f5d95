import { biasCorrections, EPSILON } from '../../src/ops/adamw/constants.ts';
import { modelShapes } from '../../src/recipe/architecture.ts';
import { TRIAL_OPTIMIZER } from '../../src/train/trial-run.ts';
import type { Setup } from '../contestant.ts';

/** Every parameter as `create` makes it, by name. Linear weights are turned to [in, out]. */
export async function loadParameters<Tensor>(
  { architecture, head, weights }: Setup,
  create: (values: Float32Array<ArrayBuffer>, shape: number[]) => Tensor,
): Promise<Record<string, Tensor>> {
  const parameters: Record<string, Tensor> = {};
  for (const [name, shape] of Object.entries(modelShapes(architecture, head))) {
    const values = Float32Array.from(await weights.read(name));
    const [outputs, inputs] = shape;
    parameters[name] =
      inputs && name.endsWith('.weight')
        ? create(
            values.map((_, at) => values[(at % outputs) * inputs + Math.floor(at / outputs)]),
            [inputs, outputs],
          )
        : create(values, shape);
  }
  return parameters;
}

export const decayFactor = (shape: number[]): number =>
  shape.length > 1 ? 1 - TRIAL_OPTIMIZER.learningRate * TRIAL_OPTIMIZER.weightDecay : 1;

/** Adam's bias corrections, folded into two scalars so that they cost no pass over the weights. */
export function adamScalars(step: number): { rate: number; epsilon: number } {
  const { first, second } = biasCorrections(step);
  const scale = 1 / Math.sqrt(second);
  return { rate: TRIAL_OPTIMIZER.learningRate * first * scale, epsilon: EPSILON * scale };
}
