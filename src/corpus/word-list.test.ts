import { expect, test } from 'vitest';
import { describeProblem } from '../recipe/problem.ts';
import { file, jsonl } from './testing/corpus.ts';
import { readWordList } from './word-list.ts';

const ENTRIES = [
  { word: 'New York', label: 'LOC' },
  { word: '临江市', label: 'LOC' },
  { word: 'Acme, Inc.', label: 'ORG' },
];
const read = (content, name = 'list.txt') => readWordList([file(name, content)]);

test.each([
  'New York\tLOC\n临江市\tLOC\nAcme, Inc.\tORG',
  'New York,LOC\r\n\r\n临江市, loc\r\n"Acme, Inc.",ORG\r\n,\r\n',
  '\ufeffWord;Type\nNew York;LOC\n临江市;LOC\nAcme, Inc.;ORG\n',
  '序号,类型,词语\n1,LOC,New York\n2,LOC,临江市\n3,ORG,"Acme, Inc."\n',
  'LOC|New York\nLOC|临江市\nORG|Acme, Inc.\n',
  'New York LOC\n临江市 12 LOC\nAcme, Inc. ORG\n',
  '{"LOC": ["New York", "临江市"], "ORG": ["Acme, Inc."]}',
  jsonl(...ENTRIES.map(({ word, label }) => ({ label, pattern: word }))),
  Buffer.from('\ufeffNew York\tLOC\r\n临江市\tLOC\r\nAcme, Inc.\tORG', 'utf16le'),
])('reads words and their types from %j', async (content) => {
  expect(await read(content)).toEqual({ entries: ENTRIES, problems: [] });
});

test('words without a type take the name of their file', async () => {
  const { entries } = await readWordList([
    file('lists/LOC.txt', 'New York\n 临江市 \nNew York\n'),
    file('lists/ORG.csv', 'name\n"Acme, Inc."\n'),
  ]);
  expect(entries).toEqual(ENTRIES);
});

test('reports a title, a row without a type, and a word with two', async () => {
  const { entries, problems } = await read('My list\nword,type\nRome,LOC\nOslo,\nRome,ORG\n');
  expect(entries).toEqual([{ word: 'Rome', label: 'LOC' }]);
  expect(problems.map(describeProblem)).toEqual([
    expect.stringMatching(/line 1: "My list" stands above/),
    expect.stringMatching(/line 4: "Oslo" is left out/),
    expect.stringMatching(/line 5: "Rome" is listed as LOC and as ORG/),
  ]);
});

test('refuses a list without words, and names whose commas look like a column', async () => {
  await expect(read('\n\n')).rejects.toThrow('has no words');
  const names = Array.from({ length: 300 }, (_, index) => `Last${index}, First${index}`);
  await expect(read(names.join('\n'))).rejects.toThrow('too many for entity types');
});
