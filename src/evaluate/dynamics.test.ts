import { expect, test } from 'vitest';
import { hashText } from '../corpus/seen-texts.ts';
import { DYNAMICS_FILE, dynamicsFile, trainingLosses } from './dynamics.ts';

const document = (text, label = 'X') => ({ text, spans: [{ start: 0, end: 1, label }] });
const [a, b, c, dev, test_] = ['甲乙', 'bb', 'cc', 'dd', 'ee'].map((text) => document(text));
const file = dynamicsFile({ train: [a, b, c], dev: [dev], test: [test_] }, [1, 2, 3]);
const lossesOf = (documents) => trainingLosses(new Map([[DYNAMICS_FILE, file]]), documents);

test('the training split is recognised in any order, alone or with the others', async () => {
  expect(await lossesOf([c, a, b])).toEqual([3, 1, 2]);
  expect(await lossesOf([test_, b, dev, c, a])).toEqual([undefined, 2, undefined, 3, 1]);
  expect(await lossesOf([a, document('bb', 'Y'), c])).toEqual([1, 'relabelled', 3]);
});

test('nothing can be learnt from it about part of the corpus', async () => {
  expect(await lossesOf([a])).toEqual([undefined]);
  expect(await lossesOf([a, b, document('other')])).toEqual([undefined, undefined, undefined]);
  for (const { text } of [a, b, c, dev, test_])
    expect(await file.text()).not.toContain(String(hashText(text)));
});
