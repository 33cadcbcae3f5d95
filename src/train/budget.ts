// Turns a stage's minutes into steps. The schedule needs their number before it starts, and once
// it is recorded the run can be resumed or repeated exactly.
import type { Runtime } from '../ops/ops.ts';
import { scoringCost, stepsWithin, tokenCount, withSettings, type Plan } from './plan.ts';
import { openRunner } from './step.ts';
import { stepper } from './steps.ts';

/** The first steps compile kernels, and are not timed. */
const UNTIMED_STEPS = 2;
const MEASURING = { shareOfBudget: 0.05, mostMs: 5000, leastSteps: 2 };

/** Times real batches on empty weights, which cost as much as any others. */
export async function fitToBudget(
  plan: Plan,
  runtime: Runtime,
  signal: AbortSignal,
): Promise<Plan> {
  const { architecture, settings, specs, capacity } = plan;
  const budgetMs = 60_000 * settings.minutes!;
  const measureMs = Math.min(MEASURING.shareOfBudget * budgetMs, MEASURING.mostMs);
  const start = performance.now();
  const runner = await openRunner(runtime, architecture, settings.objective, specs, capacity);
  try {
    const takeSteps = stepper({ ...plan, steps: Number.MAX_SAFE_INTEGER }, runner);
    const untimed = takeSteps(0, (step) => step < UNTIMED_STEPS);
    while (!(await untimed.next()).done) signal.throwIfAborted();
    const from = performance.now();
    const goOn = (step: number): boolean =>
      !signal.aborted && (step < MEASURING.leastSteps || performance.now() - from < measureMs);
    let tokens = 0;
    for await (const result of takeSteps(0, goOn)) tokens += result.tokens;
    signal.throwIfAborted();

    const now = performance.now();
    const epochMs = ((now - from) / tokens) * tokenCount(plan.windows);
    const { eachEpoch, atEnd } = scoringCost(plan);
    const stepMs = (epochMs * (1 + eachEpoch)) / plan.stepsPerEpoch;
    const maxSteps = stepsWithin(budgetMs, stepMs, now - start + epochMs * atEnd);
    return withSettings(plan, { maxSteps });
  } finally {
    runner.network.dispose();
  }
}
