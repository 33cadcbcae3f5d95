// A plan's model on the device: loading it, and getting it back as a model folder.
import { completeWeights, loadWeights } from '../encoder/parameters.ts';
import type { Runner } from '../evaluate/examples.ts';
import { openModel } from '../model-files/open.ts';
import { writeModel } from '../model-files/write.ts';
import type { Runtime } from '../ops/ops.ts';
import type { Weights } from '../recipe/architecture.ts';
import type { ModelFolder } from '../recipe/events.ts';
import { finite } from './checkpoint.ts';
import type { Plan } from './plan.ts';
import { openRunner } from './step.ts';
import { learningRateAt } from './steps.ts';
import { WORD_TABLE } from './used-rows.ts';

export interface Session extends Runner {
  load(weights: Weights): Promise<void>;
  loadFolder(folder: ModelFolder): Promise<void>;
  /** The model as it stands after `steps` steps. */
  toFolder(steps: number): Promise<ModelFolder>;
}

export const initialWeights = ({ model, task, seed }: Plan): Weights =>
  completeWeights(model.architecture, task.head, task.weights, seed);

/** What weight decay alone makes of a row of the word table. */
function decayAfter(plan: Plan, steps: number): number {
  const rateScale = plan.specs.find(({ name }) => name === WORD_TABLE)!.training?.rateScale ?? 0;
  let decay = 1;
  for (let step = 0; step < steps; step++) {
    decay *= 1 - learningRateAt(plan, step) * rateScale * plan.settings.weightDecay;
  }
  return decay;
}

export async function openSession(
  plan: Plan,
  runtime: Runtime,
  capacity: Plan['capacity'],
): Promise<Session> {
  const { usedRows, specs, task } = plan;
  const runner = await openRunner(runtime, plan.architecture, task.head.objective, specs, capacity);
  const { network } = runner;
  const rowsFor = (name: string) => (name === WORD_TABLE ? usedRows : undefined);

  const load = (weights: Weights): Promise<void> =>
    loadWeights(network, specs, {
      ...weights,
      async read(name) {
        const values = await weights.read(name);
        return rowsFor(name)?.pick(values) ?? values;
      },
    });
  const toFolder = (steps: number): Promise<ModelFolder> =>
    writeModel(plan.model, task.head, {
      has: () => true,
      async read(name) {
        const values = finite(await network.read(name), steps);
        return (
          rowsFor(name)?.merge(
            values,
            await initialWeights(plan).read(name),
            decayAfter(plan, steps),
          ) ?? values
        );
      },
    });
  return {
    ...runner,
    network: usedRows?.adapt(network) ?? network,
    load,
    loadFolder: async (folder) => load((await openModel(folder)).weights),
    toFolder,
  };
}
