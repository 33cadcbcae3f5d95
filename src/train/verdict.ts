// Recognises a run that finds no entities, and names the likeliest cause.
import type { StageMetrics } from '../recipe/events.ts';
import type { Problem } from '../recipe/problem.ts';
import type { Plan } from './plan.ts';

/** Before this, finding nothing may only be a slow start. */
const ENOUGH_STEPS = 200;
const FAR_FROM_USUAL = 5;

/** Past halfway the rate only falls, so two empty scores in a row will not be followed by better. */
export function isHopeless({ steps }: Plan, scorings: StageMetrics['epochs']): boolean {
  const latest = scorings.slice(-2);
  return (
    latest.length === 2 &&
    latest.every(({ support, recall }) => support && recall === 0) &&
    latest[1].step >= Math.max(ENOUGH_STEPS, steps / 2)
  );
}

export function whyNothing({ settings, model }: Plan, steps: number): Problem {
  const [rate, usual] = [settings.learningRate, model.defaults.learningRate];
  if (Math.max(rate / usual, usual / rate) > FAR_FROM_USUAL)
    return { code: 'nothing-at-rate', rate, usual };
  return steps < ENOUGH_STEPS ? { code: 'nothing-yet', steps } : { code: 'predicts-nothing' };
}
