import { expect, test } from 'vitest';
import { read } from '../testing/corpus.ts';

const TEXTS = Array.from(
  { length: 12 },
  (_, row) => `Shares of firm ${row} rise after a good year`,
);
const lines = (suffix = '') => TEXTS.map((text) => `${text}${suffix}\n`).join('');

test.each([
  ['titles.txt', `Weekly export\n\n${lines()}`, ['above-header']],
  ['titles.csv', `周报\n2024\n\n${lines()}合计\n`, ['above-header', 'above-header', 'total-row']],
  ['classes.tsv', `Weekly export\t\n${lines('\t3')}Total\t36\n`, ['above-header', 'total-row']],
  ['named.csv', `text,class\n${lines(',3')}\nTotal:,36\n`, ['total-row']],
])('%s: a title or a total is reported, and is no document', async (name, content, codes) => {
  const { marked, problems } = await read(content, {}, name);
  expect(marked).toEqual(TEXTS);
  expect(problems.map(({ code }) => code)).toEqual(codes);
});

test.each([
  ['a sentence', 'a.txt', `It rained.\n\n${lines()}`, 13],
  ['paragraphs', 'a.txt', lines('\n'), 12],
  ['a short file', 'a.txt', 'Rain\n\nSun\nWind\n', 3],
  ['a row without entities', 'a.csv', `Rain in May,\n${lines(',firm')}Sun in June,\n`, 14],
  ['a firm called Total', 'a.csv', `text,entities\n${lines(',firm')}Total,Total\n`, 13],
])('%s: nothing is taken for one', async (_, name, content, count) => {
  const { documents, problems } = await read(content, {}, name);
  expect([documents.length, problems]).toEqual([count, []]);
});
