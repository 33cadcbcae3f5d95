import { expect, test } from 'vitest';
import { refusal } from '../model-files/testing/folders.ts';
import { readWordList } from './word-list.ts';

const read = (content) => readWordList([{ name: 'list', blob: new Blob([content]) }]);

test.each([
  ['lines', '云计算\r\n\r\n Vitamin B \r\nWindows 11\r\n云计算'],
  ['one line', '云计算、Vitamin B, Windows 11'],
  ['a table with counts', 'Term;Freq\n云计算;5\n"Vitamin B";30\nWindows 11;2\n'],
  ['a JSON list', '["云计算", "Vitamin B", "Windows 11"]'],
  ["jieba's dictionary", '云计算 5 n\nVitamin B 3 nz\nWindows 11 20 nz\n'],
  ['UTF-16', Buffer.from('\ufeff云计算\t5\nVitamin B\t3\nWindows 11\t2\n', 'utf16le')],
])('a word list is read from %s', async (_, content) => {
  expect((await read(content)).phrases).toEqual(['云计算', 'Vitamin B', 'Windows 11']);
});

test('an empty list is refused', async () => {
  expect(await refusal(read(''))).toMatchObject({ code: 'file-empty' });
});
