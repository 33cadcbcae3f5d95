import fc from 'fast-check';
import { expect, test } from 'vitest';
import { heldOutRemover } from './held-out.ts';
import { TextFinder } from './text-finder.ts';

const plain = (text) => ({ text, spans: [] });
const left = (heldOut, text) =>
  heldOutRemover(heldOut.map(plain))(plain(text)).map((part) => part.text);

test('the finder covers just what a search for each text covers', () => {
  const word = (maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b', '江'), minLength: 1, maxLength });
  const property = fc.property(fc.array(word(5)), word(40), (texts, text) => {
    const expected = [...text].map(() => false);
    for (const each of texts)
      for (const at of expected.keys())
        if (text.startsWith(each, at)) expected.fill(true, at, at + each.length);
    const covered = [...text].map(() => false);
    for (const [start, end] of new TextFinder(texts).find(text)) covered.fill(true, start, end);
    expect(covered).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['respaced', "Brannick did n't move to Dunmarsh .", "BRANNICK didn't move to  Dunmarsh."],
  ['in another width', '澜星科技,发布5G手机', '澜 星 科 技 ，发布５Ｇ手机。'],
  ['short', 'Hugo left .', 'hugo left.'],
  ['one sentence of it', '今天开市。澜星科技发布手机。', '澜星科技发布手机'],
])('a held-out text is removed: %s', (_, heldOut, text) => {
  expect(left([heldOut], text)).toEqual([]);
});

test('a longer document loses only the held-out text, and keeps its spans in place', () => {
  const text = '青梧银行今天开市。澜星科技发布手机。禾川物流在临江市上市。';
  const spans = [0, 9, 18].map((start) => ({ start, end: start + 4, label: 'ORG' }));
  const parts = heldOutRemover([plain('澜星科技 发布手机')])({ text, spans });
  expect(parts.map((part) => part.text)).toEqual([
    '青梧银行今天开市。',
    '。禾川物流在临江市上市。',
  ]);
  expect(
    parts.map((part) => part.spans.map(({ start, end }) => part.text.slice(start, end))),
  ).toEqual([['青梧银行'], ['禾川物流']]);
});

test('trivial held-out lines leave a corpus alone', () => {
  const text = 'The bank opened on Monday. 的确如此。';
  expect(left(['.', 'the', 'Monday', '的', '。'], text)).toEqual([text]);
});
