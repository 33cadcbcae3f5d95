// Runs a plan's steps one after another, keeping the device busy.
import type { Runner } from '../evaluate/examples.ts';
import { refuse } from '../recipe/problem.ts';
import { hash } from '../recipe/random.ts';
import { worstLosses } from './difficulty.ts';
import { tokenCount, type Plan } from './plan.ts';
import { batchOrder, rateFactor } from './schedule.ts';
import { takeStep } from './step.ts';

export interface StepResult {
  loss: number;
  tokens: number;
  /** The places of the step's windows in the plan and, in NER, each one's worst loss. */
  places: number[];
  worst?: number[];
}

export const learningRateAt = ({ settings, steps }: Plan, step: number): number =>
  settings.learningRate * rateFactor(step, steps, settings.warmupRatio);

/**
 * Gives a function that takes steps from `first` for as long as `goOn` allows. A step is prepared
 * and submitted while the one before it runs, and none is in flight when the generator ends.
 */
export function stepper(
  plan: Plan,
  runner: Runner,
): (first: number, goOn: (step: number) => boolean) => AsyncGenerator<StepResult> {
  const { settings, seed, task } = plan;
  const batchAt = batchOrder([...plan.windows.keys()], settings.batchSize, seed);

  async function submit(step: number): Promise<StepResult> {
    const places = batchAt(step);
    const windows = places.map((place) => plan.windows[place]);
    const examples = task
      .examples(windows, hash(seed, 'masks', step))
      .map((window, index) => ({ ...window, dropoutKey: hash(seed, step, index) }));
    const update = { ...settings, step: step + 1, learningRate: learningRateAt(plan, step) };
    let worst: number[] | undefined;
    const loss = await takeStep(runner, settings.objective, examples, update, (losses) => {
      if (settings.objective === 'ner') worst = worstLosses(windows, losses);
    });
    if (!Number.isFinite(loss)) refuse({ code: 'diverged', step: step + 1 });
    return { loss, tokens: tokenCount(examples), places, worst };
  }

  return async function* (first, goOn) {
    let running: Promise<StepResult> | undefined;
    for (let step = first; step < plan.steps && goOn(step); step++) {
      const previous = running;
      running = submit(step);
      // If the step before it fails, nobody awaits this one.
      running.catch(() => {});
      if (previous) yield await previous;
    }
    if (running) yield await running;
  };
}
