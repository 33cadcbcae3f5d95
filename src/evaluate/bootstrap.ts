// Tells a real change in F1 from the luck of the test documents and of the training seeds.
import type { Difference, Tally } from '../recipe/comparison.ts';
import type { Span } from '../recipe/document.ts';
import { randomStream } from '../recipe/random.ts';
import { scoreSpans } from './metrics.ts';

const RESAMPLES = 2000;
const TAIL = 0.025;
/** Student's t at 97.5% for 2, 4, 6... degrees of freedom. The last is safe for any more. */
const STUDENT_T = [4.303, 2.776, 2.447, 2.306, 2.228, 2.179, 2.145, 2.12, 2.101];

export function tally(gold: Span[], predicted: Span[]): Tally {
  const { recall } = scoreSpans([gold], [predicted]);
  return [gold.length, predicted.length, Math.round(recall * gold.length)];
}

/** `times` is how often each document counts. */
export function f1Of(tallies: Tally[], times?: Int32Array): number {
  let [entities, right] = [0, 0];
  for (let document = 0; document < tallies.length; document++) {
    const [counts, weight] = [tallies[document], times ? times[document] : 1];
    entities += weight * (counts[0] + counts[1]);
    right += weight * counts[2];
  }
  return (2 * right) / entities || 0;
}

export const meanOf = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The sample standard deviation, which one value does not have. */
export function spreadOf(values: number[]): number | undefined {
  if (values.length < 2) return undefined;
  return Math.hypot(...values.map((value) => value - meanOf(values))) / (values.length - 1) ** 0.5;
}

/** A handful of seeds is too few to resample, which would find differences that are not there. */
function seedMargin(sides: Tally[][][]): number {
  const errors = sides.map(
    (seeds) => (spreadOf(seeds.map((tallies) => f1Of(tallies))) ?? 0) / seeds.length ** 0.5,
  );
  const fewest = Math.max(2, Math.min(...sides.map(({ length }) => length)));
  return (STUDENT_T[fewest - 2] ?? STUDENT_T.at(-1)) * Math.hypot(...errors);
}

/**
 * Each side has, for each of its seeds, the tallies of the same test documents. Both are scored on
 * the same resamples of those, and the interval is then widened by how much their seeds disagree.
 */
export function pairedBootstrap(before: Tally[][], after: Tally[][]): Difference {
  const change = (times?: Int32Array): number =>
    meanOf(after.map((tallies) => f1Of(tallies, times))) -
    meanOf(before.map((tallies) => f1Of(tallies, times)));
  const random = randomStream(0);
  const times = new Int32Array(before[0].length);
  const changes = Float64Array.from({ length: RESAMPLES }, () => {
    times.fill(0);
    for (let draw = 0; draw < times.length; draw++) times[Math.floor(random() * times.length)]++;
    return change(times);
  }).sort();

  const [mean, margin] = [change(), seedMargin([before, after])];
  const low = mean - Math.hypot(mean - changes[TAIL * RESAMPLES], margin);
  const high = mean + Math.hypot(changes.at(-1 - TAIL * RESAMPLES)! - mean, margin);
  return { mean, low, high, verdict: low > 0 ? 'better' : high < 0 ? 'worse' : 'unclear' };
}
