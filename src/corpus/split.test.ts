import { expect, test } from 'vitest';
import { splitCorpus, splitDocuments, splitsByName } from './split.ts';

const documentsOf = (texts, file = 'a') =>
  texts.map((text, line) => ({ id: '', text, spans: [], file, line }));
const numbered = (count, file?) =>
  documentsOf(
    Array.from({ length: count }, (_, n) => `${file} ${n}`),
    file,
  );
const sizes = (splits) => Object.values(splits).map(({ length }) => length);

test('splits 6:2:2, by the seed', () => {
  const documents = numbered(100);
  const splits = splitDocuments(documents, 1);
  expect(sizes(splits)).toEqual([60, 20, 20]);
  expect(new Set(Object.values(splits).flat()).size).toBe(100);
  expect(splitDocuments(documents, 1)).toEqual(splits);
  expect(splitDocuments(documents, 2)).not.toEqual(splits);
});

test('keeps duplicates together, and always leaves something to train on', () => {
  const texts = Array.from({ length: 50 }, (_, n) => [`text ${n}`, `TEXT  ${n}`]).flat();
  const splits = splitDocuments(documentsOf(texts), 1);
  for (const documents of Object.values(splits))
    expect(new Set(documents.map(({ text }) => text.split(' ').at(-1))).size * 2).toBe(
      documents.length,
    );
  expect(sizes(splitDocuments(documentsOf(Array(9).fill('same')), 1))).toEqual([9, 0, 0]);
});

test.each([
  [['eng.train', 'eng.testa', 'eng.testb'], 'train,dev,test'],
  [['wnut17train.conll', 'Valid_Set.txt', 'latest.txt'], 'train,dev,train'],
  [['/test/a/train/1.txt', '/test/a/test/1.txt', '/test/a/more.txt'], 'train,test,train'],
  [['训练集.csv', '验证集.csv', '测试集.csv'], 'train,dev,test'],
  [['test.txt'], undefined],
  [['dev.txt', 'test.txt'], undefined],
])('knows %s by name', (names, expected) => {
  const splits = splitsByName(names);
  expect(splits && String([...splits.values()])).toBe(expected);
});

test('a missing dev set comes out of train, never out of test', () => {
  const test = numbered(5, 'test');
  const splits = splitCorpus([...numbered(10, 'train'), ...test], 1);
  expect(sizes(splits)).toEqual([8, 2, 5]);
  expect(splits.test).toEqual(test);
});
