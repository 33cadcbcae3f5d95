import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelled, marked } from '../corpus/testing/corpus.ts';
import { confusionOf, disagreements, errorsByKind, excerptOf, scoreUnseen } from './errors.ts';
import { scoreSpans } from './metrics.ts';

test.each([
  ['[Ada](PER) left', '[Ada](PER) left', []],
  ['[Ada](PER) left', 'Ada [left](PER)', ['missed', 'spurious']],
  ['[Ada](PER) left', '[Ada](ORG) left', ['wrong_type']],
  ['[Ada](PER) left', '[Ada left](ORG)', ['wrong_boundary']],
  ['[北京](LOC)[大学](ORG)', '[北京大学](ORG)', ['wrong_boundary']],
  ['[北京](LOC)[大学](ORG)', '[北京](ORG)大学', ['wrong_type', 'missed']],
])('%s predicted as %s has the errors %j', (gold, predicted, kinds) => {
  const errors = disagreements(labelled(gold).spans, labelled(predicted).spans);
  expect(errors.map(({ kind }) => kind)).toEqual(kinds);
});

test('the errors and the confusion matrix account for every entity', () => {
  const spans = fc
    .array(fc.tuple(fc.nat(2), fc.integer({ min: 1, max: 3 }), fc.constantFrom('A', 'B')))
    .map((steps) => {
      let end = 0;
      return steps.map(([gap, length, label]) => ({
        start: (end += gap),
        end: (end += length),
        label,
      }));
    });
  const sum = (counts) => counts.reduce((a, b) => a + b, 0);
  const property = fc.property(spans, spans, (gold, predicted) => {
    const right = Math.round(scoreSpans([gold], [predicted]).recall * gold.length);
    const errors = disagreements(gold, predicted);
    expect(errors.flatMap((error) => error.gold)).toHaveLength(gold.length - right);
    expect(errors.flatMap((error) => error.predicted)).toHaveLength(predicted.length - right);

    const { labels, counts } = confusionOf([{ spans: gold }], [predicted]);
    expect(sum(counts.map((row, index) => row[index]))).toBe(right);
    labels.forEach((label, index) => {
      const countIn = (side) => side.filter((span) => span.label === label).length;
      expect(sum(counts[index])).toBe(countIn(gold));
      expect(sum(counts.map((row) => row[index]))).toBe(countIn(predicted));
    });
  });
  fc.assert(property, { seed: 1 });
});

test('an excerpt keeps its entity in place and its emoji whole', () => {
  const side = '😀'.repeat(40);
  const [error] = errorsByKind([labelled(`${side} [Ada](PER) ${side}`)], [[]]).missed;
  const { text, gold } = excerptOf(error);
  expect(marked({ text, spans: gold })).toBe(`…${'😀'.repeat(14)} [Ada](PER) ${'😀'.repeat(14)}…`);
});

test('unseen F1 leaves out on both sides what training has as an entity', () => {
  const gold = labelled('[Ada](PER) met [Bo](PER) and [Cy](PER) in Rome');
  const predicted = labelled('[Ada](PER) met [Bo](PER) and Cy in [Rome](LOC)');
  const training = [labelled('[ADA](PER) saw Bo in [Rome](LOC)')];
  expect(scoreUnseen([gold], [predicted.spans], training)).toEqual({
    precision: 1,
    recall: 0.5,
    f1: 2 / 3,
    support: 2,
  });
});
