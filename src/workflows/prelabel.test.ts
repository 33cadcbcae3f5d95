import { expect, test } from 'vitest';
import { labelled, marked } from '../corpus/testing/corpus.ts';
import { labelAll, RuleFilter, wordListLabeller } from './prelabel.ts';

const WORDS = {
  York: 'LOC',
  'New York': 'LOC',
  'New York Times': 'ORG',
  US: 'LOC',
  Zoë: 'PER',
  北京: 'LOC',
  北京大学: 'ORG',
  '👩': 'PER',
};
const entries = Object.entries(WORDS).map(([word, label]) => ({ word, label }));

test.each([
  ['The [New York Times](ORG) left [New York](LOC) for Yorkshire.', true],
  ['[New York](LOC) Timeshare told us of the [US](LOC).', true],
  ['[new york](LOC) told [us](LOC).', false],
  ['他在[北京大学](ORG)和[北京](LOC)大楼谈[US](LOC)政策', true],
  ['[Zoë](PER) is [Zoe\u0308](PER)', true],
  ['👩‍🚀 and [👩](PER)', true],
])('a word list labels %s', async (expected, matchCase) => {
  const labeller = wordListLabeller(entries, matchCase);
  expect((await labelAll([labelled(expected)], labeller, () => {})).map(marked)).toEqual([
    expected,
  ]);
});

test('each removed entity counts under the first rule that it breaks', () => {
  const document = labelled(
    '[Ada](PER) [Bo](PER) [𠮷](PER) [2024](ORG) [The](ORG) [Very Long Name](ORG) [May](DATE) [X](DATE)',
  );
  document.spans[1].score = 0.49;
  const filter = new RuleFilter({
    keepTypes: ['PER', 'ORG'],
    minConfidence: 0.5,
    minLength: 2,
    maxLength: 10,
    denyPattern: '^\\d+$',
    denyList: ['the'],
  });
  expect(marked(filter.apply(document))).toBe('[Ada](PER) Bo 𠮷 2024 The Very Long Name May X');
  expect(filter).toMatchObject({ found: 8, kept: 1 });
  expect(filter.removed.map(Object.values)).toEqual([
    ['keepTypes', 2, ['May', 'X']],
    ['minConfidence', 1, ['Bo']],
    ['minLength', 1, ['𠮷']],
    ['maxLength', 1, ['Very Long Name']],
    ['denyPattern', 1, ['2024']],
    ['denyList', 1, ['The']],
  ]);
});

test('a broken pattern is refused', () => {
  expect(() => new RuleFilter({ denyPattern: '(' })).toThrow('not a regular expression');
});
