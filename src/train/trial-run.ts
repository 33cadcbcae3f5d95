// A model in training outside any stage, on made-up batches: what benchmarks and profiles time.
import { completeWeights, loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import type { Runner } from '../evaluate/examples.ts';
import type { Example } from '../ops/batch.ts';
import type { Runtime } from '../ops/ops.ts';
import type { Architecture, Head, Weights } from '../recipe/architecture.ts';
import { hash } from '../recipe/random.ts';
import type { Plan } from './plan.ts';
import { openRunner, takeStep } from './step.ts';

/** The benchmark gives its peers the same. Biases and norms do not decay. */
export const TRIAL_OPTIMIZER = { learningRate: 1e-4, weightDecay: 0.01, maxGradientNorm: 1 };

export interface TrialRun extends Runner {
  /** One step with dropout. Gives the loss before its update. */
  step(batch: Example[]): Promise<number>;
}

/** Every parameter trains. Without `weights`, they are drawn. */
export async function openTrialRun(
  runtime: Runtime,
  architecture: Architecture,
  head: Head,
  capacity: Plan['capacity'],
  weights?: Weights,
): Promise<TrialRun> {
  const specs = parameterSpecs(architecture, head, { frozenLayers: 0, layerDecay: 1 });
  const runner = await openRunner(runtime, architecture, head.objective, specs, capacity);
  try {
    await loadWeights(runner.network, specs, completeWeights(architecture, head, weights, 0));
  } catch (error) {
    runner.network.dispose();
    throw error;
  }
  let steps = 0;
  return {
    ...runner,
    step(batch) {
      const step = ++steps;
      const examples = batch.map((window, index) => ({ ...window, dropoutKey: hash(step, index) }));
      return takeStep(runner, head.objective, examples, { ...TRIAL_OPTIMIZER, step });
    },
  };
}
