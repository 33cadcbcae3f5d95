import { expect, test } from 'vitest';
import { tagsToSpans } from '../tokenize/tags.ts';
import { gold, predicted, scores, tags } from './fixtures/seqeval.json';
import { scoreSpans } from './metrics.ts';

function toSpans(row) {
  const starts = Int32Array.from(row.keys());
  const tokens = { ids: starts, starts, ends: starts.map((start) => start + 1) };
  return tagsToSpans(
    tokens,
    row.map((tag) => tags.indexOf(tag)),
    tags,
  );
}

test("scores equal seqeval's on the same tags, ill-formed ones included", () => {
  const { by_label, ...total } = scoreSpans(gold.map(toSpans), predicted.map(toSpans));
  expect(Object.keys(by_label)).toEqual(['LOC', 'ORG', 'PER']);
  for (const [label, row] of Object.entries({ ...by_label, 'micro avg': total })) {
    expect([row.precision, row.recall, row.f1, row.support]).toEqual(
      scores[label].map((score) => expect.closeTo(score, 12)),
    );
  }
});

test('no entities give zeros, not NaN', () => {
  expect(scoreSpans([[]], [[]])).toEqual({
    precision: 0,
    recall: 0,
    f1: 0,
    support: 0,
    by_label: {},
  });
});
