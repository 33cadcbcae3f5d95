import { expect, test } from 'vitest';
import { openModel } from '../model-files/open.ts';
import { tinyFolder } from '../model-files/testing/folders.ts';
import { scoreRunner } from './export-scores.ts';

test('every window of a long document is scored, each entity once', async () => {
  const model = await openModel(await tinyFolder('bert-ner'));
  const text = '临江在银行'.repeat(30);
  const spans = [...text.matchAll(/临江|银行/g)].map(({ 0: entity, index: start }) => ({
    start,
    end: start + 2,
    label: entity === '临江' ? 'LOC' : 'ORG',
  }));
  const findsPlaces = async (ids) =>
    Float32Array.from(
      [...ids].flatMap((id) => {
        const tag = { 临: 'B-LOC', 江: 'I-LOC' }[model.tokenizer.token(id)] ?? 'O';
        return model.tags.map((name) => Number(name === tag));
      }),
    );
  expect(await scoreRunner(model, [{ text, spans }], findsPlaces)).toBeCloseTo(2 / 3, 12);
});
