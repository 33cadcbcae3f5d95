import { expect, test } from 'vitest';
import { randomStream } from '../recipe/random.ts';
import { f1Of, pairedBootstrap, tally } from './bootstrap.ts';

const random = randomStream(7);
/** Each document has one entity, which a model finds if its skill is above the difficulty. */
const trial = (difficulties, skill) =>
  difficulties.map((difficulty) => [1, 1, Number(skill + 0.2 * (random() - 0.5) > difficulty)]);
const testSet = (size) => Array.from({ length: size }, random);

test('a tally counts the spans whose offsets and label are right', () => {
  const span = (start, label) => ({ start, end: start + 2, label });
  const counts = tally([span(0, 'A'), span(3, 'B'), span(6, 'A')], [span(0, 'A'), span(3, 'A')]);
  expect(counts).toEqual([3, 2, 1]);
  expect(f1Of([counts, tally([], [])])).toBeCloseTo(0.4);
});

test('pairing finds a gain that is smaller than the noise of either score', () => {
  const finding = (count) => [Array.from({ length: 600 }, (_, at) => [1, 1, Number(at < count)])];
  const [before, after] = [finding(300), finding(310)];
  const gain = pairedBootstrap(before, after);
  expect(gain.mean).toBeCloseTo(10 / 600, 9);
  expect(gain.verdict).toBe('better');
  expect(pairedBootstrap(after, before).verdict).toBe('worse');
  expect(pairedBootstrap(before, before)).toEqual({ mean: 0, low: 0, high: 0, verdict: 'unclear' });
});

test('lucky seeds of one recipe are seldom called a difference', () => {
  const verdicts = Array.from({ length: 60 }, () => {
    const documents = testSet(100);
    const seeds = () => [0, 1, 2].map(() => trial(documents, 0.3 + 0.5 * random()));
    return pairedBootstrap(seeds(), seeds()).verdict;
  });
  // One in twenty is due by chance.
  expect(verdicts.filter((verdict) => verdict !== 'unclear').length).toBeLessThanOrEqual(6);
});
