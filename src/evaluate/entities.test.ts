import { expect, test } from 'vitest';
import { scratchModel } from '../model-files/scratch.ts';
import { decode } from './decoding.ts';
import { scoreEntities, tagTexts } from './entities.ts';

const { tokenizer, architecture } = await scratchModel(['澜星科技在临江市', '澜星科技在临江市']);
const tags = ['O', 'B-ORG', 'I-ORG'];
const tagOfToken = { 澜: 1, 星: 2, 科: 2, 技: 2 };
/** Stands in for a trained model: a token's tag follows from the token alone. */
const network = {
  forward: async ({ ids, targets }) =>
    Float32Array.from(
      [...targets].flatMap((at) =>
        tags.map((_, tag) => (tag === (tagOfToken[tokenizer.token(ids[at])] ?? 0) ? 5 : 0)),
      ),
    ),
};
const tagger = { network, architecture, tokenizer, tags, maxLength: 16, capacity: 40 };

test('each text gets its own entities once, across windows, batches and empty texts', async () => {
  const long = '在临江市澜星科技在'.repeat(50);
  const texts = ['', '澜星科技', ' ', long, '临江市', '😀澜星科技', ''];
  const found = [];
  for await (const tagged of tagTexts(tagger, texts)) found.push(decode(tagged, tagger).spans);
  const starts = found.map((spans) => spans.map(({ start }) => start));
  expect(starts).toEqual([
    [],
    [0],
    [],
    Array.from({ length: 50 }, (_, i) => 9 * i + 4),
    [],
    [2],
    [],
  ]);
  expect(found.flat().every(({ start, end }) => end - start === 4)).toBe(true);
  expect(found[1][0].score).toBeCloseTo(Math.exp(5) / (Math.exp(5) + 2), 6);
});

test('a gold entity of a type the model lacks counts as missed', async () => {
  const spans = [
    { start: 0, end: 4, label: 'ORG' },
    { start: 5, end: 8, label: 'LOC' },
  ];
  const scores = await scoreEntities(tagger, [{ text: '澜星科技在临江市', spans }]);
  expect(scores).toMatchObject({
    precision: 1,
    recall: 0.5,
    accuracy: 5 / 8,
    by_label: { LOC: { recall: 0, support: 1 } },
  });
  expect(scores.loss).toBeCloseTo(Math.log(1 + 2 * Math.exp(-5)), 6);
});
