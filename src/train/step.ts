import { lossTerms } from '../encoder/encoder.ts';
import type { Runner } from '../evaluate/examples.ts';
import { pack, packAll, type Example } from '../ops/batch.ts';
import type { ParameterSpec, Runtime, Update } from '../ops/ops.ts';
import type { Architecture } from '../recipe/architecture.ts';
import { toProblem } from '../recipe/problem.ts';
import type { Objective } from '../recipe/recipe.ts';

/**
 * One optimiser step, as micro-batches whose gradients add up. All the work is submitted before
 * this returns; the promise gives the mean loss when the device is done, and `onLosses` each
 * micro-batch's losses by target.
 */
export async function takeStep(
  { network, architecture, capacity }: Runner,
  objective: Objective,
  examples: Example[],
  update: Update,
  onLosses?: (losses: Float32Array[]) => void,
): Promise<number> {
  const batches = [...packAll(examples, capacity)];
  const terms = lossTerms(architecture, objective).map((term) => ({
    ...term,
    count: batches.reduce((sum, batch) => sum + batch[term.rows].length, 0),
  }));
  const passes = batches.map((batch) =>
    Promise.all(
      terms.map(({ compute, weight, count }) => network.backward(batch, compute, weight / count)),
    ),
  );
  const [losses] = await Promise.all([Promise.all(passes), network.update(update)]);
  onLosses?.(losses.map(([ofTargets]) => ofTargets));
  const sumOf = (term: number): number =>
    losses.reduce((sum, parts) => parts[term].reduce((inner, loss) => inner + loss, sum), 0);
  return terms.reduce((loss, { weight, count }, term) => loss + (weight * sumOf(term)) / count, 0);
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
      for (const { compute } of lossTerms(architecture, objective))
        await network.backward(trial, compute, 0);
      return { network, architecture, capacity };
    } catch (error) {
      network.dispose();
      if (toProblem(error).code !== 'gpu-out-of-memory' || capacity <= least) throw error;
    }
  }
}
