import { lossesOf } from '../encoder/encoder.ts';
import type { Runner } from '../evaluate/examples.ts';
import { pack, packAll, type Example } from '../ops/batch.ts';
import type { ParameterSpec, Runtime, Update } from '../ops/ops.ts';
import type { Architecture } from '../recipe/architecture.ts';
import { toProblem } from '../recipe/problem.ts';
import type { Objective } from '../recipe/recipe.ts';

/**
 * One optimiser step, as micro-batches whose gradients add up. All the work is submitted before
 * this returns; the promise gives the mean loss when the device is done.
 */
export async function takeStep(
  { network, architecture, capacity }: Runner,
  objective: Objective,
  examples: Example[],
  update: Update,
): Promise<number> {
  const batches = [...packAll(examples, capacity)];
  const targets = batches.reduce((sum, batch) => sum + batch.targets.length, 0);
  const compute = lossesOf(architecture, objective);
  const passes = batches.map((batch) => network.backward(batch, compute, 1 / targets));
  const [losses] = await Promise.all([Promise.all(passes), network.update(update)]);
  return losses.reduce((sum, part) => part.reduce((inner, loss) => inner + loss, sum), 0) / targets;
}

/**
 * A network that is known to have room for a step: if it has none at the `wanted` capacity, that
 * is halved, down to `least`. Tensors are sized by capacity, so one token shows whether they fit.
 */
export async function openRunner(
  runtime: Runtime,
  architecture: Architecture,
  objective: Objective,
  specs: ParameterSpec[],
  { wanted, least }: { wanted: number; least: number },
): Promise<Runner> {
  const trial = pack([{ ids: [0], labels: [0], dropoutKey: 0 }]);
  for (let capacity = wanted; ; capacity = Math.max(least, Math.ceil(capacity / 2))) {
    const network = await runtime.createNetwork(specs, capacity);
    try {
      await network.backward(trial, lossesOf(architecture, objective), 0);
      return { network, architecture, capacity };
    } catch (error) {
      network.dispose();
      if (toProblem(error).code !== 'gpu-out-of-memory' || capacity <= least) throw error;
    }
  }
}
