import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFolder } from '../model-files/testing/folders.ts';
import { readTokenizer } from '../model-files/tokenizer-reading.ts';
import { spansToTags, tagNames, tagsToSpans } from './tags.ts';
import { createTokenizer } from './tokenizer.ts';

const open = async (name) =>
  createTokenizer(
    await readTokenizer(await readFolder(join(import.meta.dirname, 'fixtures', name))),
  );
const tags = tagNames(['ORG', 'LOC', 'ORG']);
const spansOf = (text, entities) =>
  Object.entries(entities).map(([entity, label]) => {
    const start = text.indexOf(entity);
    return { start, end: start + entity.length, label };
  });

function roundTrip(tokenizer, text, entities) {
  const tokens = tokenizer.encode(text);
  const { tagIds, inexact } = spansToTags(tokens, spansOf(text, entities), tags);
  const found = tagsToSpans(tokens, tagIds, tags);
  const cut = ({ start, end, label }) => [text.slice(start, end), label];
  return { found: found.map(cut), inexact: inexact.map(cut) };
}

test('tag names are O, then B- and I- of each label in order', () => {
  expect(tags).toEqual(['O', 'B-LOC', 'I-LOC', 'B-ORG', 'I-ORG']);
});

test.each([
  ['\u200b青梧银行\u200b下调利率', { 青梧银行: 'ORG' }],
  ['澜星\u200b科技\ufeff收购\ue000 禾川物流', { '澜星\u200b科技': 'ORG', 禾川物流: 'ORG' }],
  ['“𠮷田食品”　落户临江市…', { 𠮷田食品: 'ORG', 临江市: 'LOC' }],
  ['TQL科技发布NovaPad', { TQL科技: 'ORG', NovaPad: 'LOC' }],
  ['ＱＷ银行与İnci Café合作', { ＱＷ银行: 'ORG', 'İnci Café': 'ORG' }],
  ['2031年澜星科技发布nova12pro手机', { '2031年': 'ORG', 澜星科技: 'ORG', nova12pro: 'LOC' }],
])('spans survive the trip through tags in %s', async (text, entities) => {
  for (const name of ['word-piece-cased', 'word-piece-uncased', 'byte-pair']) {
    const found = Object.entries(entities);
    expect(roundTrip(await open(name), text, entities)).toEqual({ found, inexact: [] });
  }
});

test('a boundary inside a token is reported, and shifts no other label', async () => {
  const entities = { 云杉x9: 'ORG', '2030年': 'LOC', 停产: 'ORG' };
  expect(roundTrip(await open('word-piece-cased'), '云杉x92030年停产', entities)).toEqual({
    found: Object.entries({ 云杉x92030: 'ORG', 年: 'LOC', 停产: 'ORG' }),
    inexact: Object.entries(entities).slice(0, 2),
  });
});

test('a span with no token is reported', async () => {
  const result = roundTrip(await open('word-piece-cased'), '银\u200b行', { '\u200b': 'ORG' });
  expect(result).toEqual({ found: [], inexact: [['\u200b', 'ORG']] });
});

test('spans of tokens that share a character do not overlap', async () => {
  const tokens = (await open('byte-pair')).encode('鑫鑫');
  expect(tagsToSpans(tokens, [1, 3, 3, 4, 4, 4], tags)).toEqual([
    { start: 0, end: 1, label: 'LOC', firstToken: 0, endToken: 1 },
    { start: 1, end: 2, label: 'ORG', firstToken: 2, endToken: 6 },
  ]);
});
