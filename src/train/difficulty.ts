// Follows each window's worst token through training. The losses are computed anyway.
import { NO_LABEL } from '../ops/batch.ts';
import type { Window } from '../evaluate/examples.ts';
import type { Plan } from './plan.ts';

/** By window: the sum of its worst losses, and how many there were. */
export interface Difficulty {
  sums: number[];
  visits: number[];
}

/** `losses` are those of the windows' targets, in order, in any number of parts. */
export function worstLosses(windows: Window[], losses: Float32Array[]): number[] {
  const each = losses.flatMap((part) => [...part]);
  let at = 0;
  return windows.map(({ labels }) =>
    labels.reduce((worst, label) => (label === NO_LABEL ? worst : Math.max(worst, each[at++])), 0),
  );
}

export function noDifficulty({ windows }: Plan): Difficulty {
  return { sums: windows.map(() => 0), visits: windows.map(() => 0) };
}

export function addDifficulty(
  { sums, visits }: Difficulty,
  places: number[],
  worst: number[],
): void {
  places.forEach((place, at) => {
    sums[place] += worst[at];
    visits[place]++;
  });
}

/** A document is as hard as its hardest window. */
export function documentLosses(
  { documentOf }: Plan,
  { sums, visits }: Difficulty,
): (number | undefined)[] {
  const losses: (number | undefined)[] = [];
  documentOf.forEach((document, place) => {
    if (visits[place] > 0)
      losses[document] = Math.max(losses[document] ?? 0, sums[place] / visits[place]);
  });
  return losses;
}
