import { expect, test } from 'vitest';
import { labelled } from '../../corpus/testing/corpus.ts';
import { spanKey } from '../../recipe/document.ts';
import { marksOf } from './marks.ts';

test('shows each difference once, and doubts the labels that the model does not find', () => {
  const item = labelled('[Ada](PER) [left](ORG) [New](LOC) York in May');
  const predicted = labelled('[Ada](PER) left [New York](LOC) [in](LOC) May').spans;
  const opinion = labelled('Ada left [New York](LOC) in [May](DATE)').spans;
  const marks = marksOf({ ...item, predicted }, item.spans, opinion, [spanKey(predicted[2])]);
  expect(
    marks.map(({ start, end, source, doubted }) => [item.text.slice(start, end), source, doubted]),
  ).toEqual([
    ['Ada', 'label', false],
    ['left', 'label', true],
    ['New', 'label', false],
    ['New York', 'model', undefined],
    ['May', 'opinion', undefined],
  ]);
  expect(marksOf(item, item.spans, undefined, []).filter(({ doubted }) => doubted)).toEqual([]);
});
