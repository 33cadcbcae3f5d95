import type { RunEvent, Scores } from '../recipe/events.ts';
import { formatBytes, formatCount, formatDuration, formatPercent } from '../recipe/format.ts';
import { describeProblem } from '../recipe/problem.ts';
import { activityNames, objectiveNames } from '../recipe/wording.ts';
import { say, showProgress } from './terminal.ts';

/** On a tiny corpus every step is an epoch. `metrics.json` has them all. */
const SCORES_EVERY_MS = 2000;
let scoredAt = -Infinity;

export function describeScores({ loss, perplexity, precision, recall, f1 }: Scores): string {
  const rates = Object.entries({ precision, recall, F1: f1 });
  return [
    `loss ${loss.toFixed(4)}`,
    ...(perplexity === undefined ? [] : [`perplexity ${perplexity.toFixed(2)}`]),
    ...rates.flatMap(([name, rate]) =>
      rate === undefined ? [] : `${name} ${formatPercent(rate)}`,
    ),
  ].join(', ');
}

export function showEvent(event: RunEvent): void {
  switch (event.type) {
    case 'activity': {
      const { activity, done = 0, total } = event;
      return showProgress(activityNames[activity], total ? done / total : undefined);
    }
    case 'notice':
      return say(describeProblem(event.problem));
    case 'stage': {
      const { steps, seconds, gpuBytes } = event.estimate;
      const memory = gpuBytes ? ` and ${formatBytes(gpuBytes)} of GPU memory` : '';
      const resumed = event.resumedAt ? ` Resuming after step ${event.resumedAt}.` : '';
      const size = `${formatCount(steps)} steps, about ${formatDuration(seconds)}${memory}`;
      return say(`${objectiveNames[event.objective]}: ${size}.${resumed}`);
    }
    case 'step': {
      const { step, steps, loss, tokensPerSecond, secondsLeft } = event;
      const pace = `${formatCount(tokensPerSecond)} tokens/s, ${formatDuration(secondsLeft)} left`;
      return showProgress(`${step}/${steps}: loss ${loss.toFixed(4)}, ${pace}`, step / steps);
    }
    case 'evaluation':
      if (event.split === 'test' || performance.now() - scoredAt < SCORES_EVERY_MS) return;
      scoredAt = performance.now();
      return say(`Step ${event.step}, dev: ${describeScores(event.scores)}`);
    case 'stage-model':
    case 'finished':
      for (const split of ['dev', 'test'] as const) {
        const scores = event.metrics[split];
        if (scores) say(`Best model, ${split}: ${describeScores(scores)}`);
      }
  }
}
