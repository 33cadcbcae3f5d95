import { expect, test } from 'vitest';
import { toModelFolder } from '../model-files/archive.ts';
import { openModel } from '../model-files/open.ts';
import { tinyFolder } from '../model-files/testing/folders.ts';
import { parseRecipe } from '../recipe/recipe.ts';
import { exportForCluster } from './export-cluster.ts';

const text = '临江在银行'.repeat(20);
const splits = {
  train: [{ file: 'corpus', text, spans: [{ start: 98, end: 100, label: 'BANK' }] }],
  dev: [{ file: 'corpus', text: '临江', spans: [{ start: 0, end: 2, label: 'LOC' }] }],
  test: [],
};

async function exported(model, ...objectives) {
  const stages = objectives.map((objective) => ({ objective, data: { train: ['corpus'] } }));
  const recipe = parseRecipe({ model: { source: 'scratch' }, stages });
  const files = await exportForCluster(
    await tinyFolder(model),
    recipe,
    stages.map(() => splits),
  );
  return {
    read: async (name) => JSON.parse(await files.get(name).text()),
    windows: async (name) =>
      (await files.get(name).text())
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    model: await openModel(await toModelFolder([...files].map(([name, blob]) => ({ name, blob })))),
  };
}

test('windows fit the model, and label each token once with its extended head', async () => {
  const { read, windows, model } = await exported('bert-ner', 'ner');
  const train = await windows('data/1-train.jsonl');
  expect(await read('data/tags.json')).toEqual(model.tags);
  expect(Math.max(...train.map(({ input_ids }) => input_ids.length))).toBeLessThanOrEqual(40);
  const tags = train.flatMap(({ labels }) => labels.flatMap((label) => model.tags[label] ?? []));
  expect(tags).toEqual([...Array(98).fill('O'), 'B-BANK', 'I-BANK']);
  expect((await read('recipe.json')).stages[0]).toMatchObject({
    ...model.defaults,
    epochs: expect.any(Number),
  });
});

test('MLM windows have no labels, and a head that is not there is not made up', async () => {
  const { windows, model } = await exported('bert-ner', 'mlm', 'ner');
  expect(Object.keys((await windows('data/1-train.jsonl'))[0])).toEqual(['input_ids']);
  expect(Object.keys((await windows('data/2-dev.jsonl'))[0])).toEqual(['input_ids', 'labels']);
  expect(model.weights.has('mlm.bias')).toBe(false);
});
