import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, taughtTokens } from './decoding.ts';

const tags = ['O', 'B-A', 'I-A', 'B-B', 'I-B'];
const tagged = (rows) => ({
  tokens: { starts: Int32Array.from(rows.keys()), ends: Int32Array.from(rows, (_, at) => at + 1) },
  logits: rows.map((row) => Float32Array.from(row)),
});
const isValid = (path) =>
  path.every((tag, at) => tags[tag][0] !== 'I' || [tag, tag - 1].includes(path[at - 1]));
const allPaths = (length) =>
  length === 0
    ? [[]]
    : allPaths(length - 1).flatMap((path) => tags.map((_, tag) => [...path, tag]));

test('the decoded tags are the best of all valid sequences', () => {
  const row = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 5, maxLength: 5 });
  const property = fc.property(fc.array(row, { maxLength: 5 }), (rows) => {
    const score = (path) => path.reduce((sum, tag, at) => sum + rows[at][tag], 0);
    const { tagIds } = decode(tagged(rows), { tags });
    expect(isValid(tagIds)).toBe(true);
    expect(score(tagIds)).toBe(Math.max(...allPaths(rows.length).filter(isValid).map(score)));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('one wavering token does not break an entity in three', () => {
  const text = tagged([
    [0, 5, 0, 0, 0],
    [0, 0, 2, 0, 3],
    [0, 0, 5, 0, 0],
  ]);
  expect(decode(text, { tags }).spans).toMatchObject([{ start: 0, end: 3, label: 'A' }]);
  expect(decode(text, { tags, foreign: true }).spans).toHaveLength(3);
});

test("a foreign head's first piece decides a spaced word, but not a run of Chinese", () => {
  const scheme = { tags, foreign: true };
  const { logits } = tagged([
    [0, 5, 0, 0, 0],
    [0, 0, 0, 5, 0],
    [5, 0, 0, 0, 0],
  ]);
  const [starts, ends, continues] = [
    [0, 1, 2],
    [1, 2, 3],
    [0, 1, 1],
  ];
  const text = { tokens: { ids: starts, starts, ends, continues }, logits };
  const spansIn = (words) => decode(taughtTokens(words, text, scheme), scheme).spans;
  expect(spansIn('abc')).toMatchObject([{ start: 0, end: 3, label: 'A' }]);
  expect(spansIn('甲乙丙')).toMatchObject([{ end: 1 }, { end: 2, label: 'B' }]);
});
