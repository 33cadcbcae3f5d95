// Recognises a run that finds no entities, and names the likeliest cause.
import type { StageMetrics } from '../recipe/events.ts';
import type { Problem } from '../recipe/problem.ts';
import type { Plan } from './plan.ts';

/** Before this, finding nothing may only be a slow start. */
const ENOUGH_STEPS = 200;
const FAR_FROM_USUAL = 5;

/** Past halfway the rate only falls, so a run that has found nothing by then will not. */
export const isHopeless = ({ steps }: Plan, scorings: StageMetrics['epochs']): boolean =>
  scorings.length >= 2 &&
  scorings.every(({ support, recall }) => support && recall === 0) &&
  scorings.at(-1)!.step >= Math.max(ENOUGH_STEPS, steps / 2);

export function whyNothing({ settings, model }: Plan, steps: number): Problem {
  const [rate, usual] = [settings.learningRate, model.defaults.learningRate];
  if (Math.max(rate / usual, usual / rate) > FAR_FROM_USUAL)
    return { code: 'nothing-at-rate', rate, usual };
  return steps < ENOUGH_STEPS ? { code: 'nothing-yet', steps } : { code: 'predicts-nothing' };
}
