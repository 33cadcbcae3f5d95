import { expect, test } from 'vitest';
import { splitDocuments } from '../corpus/split.ts';
import { finish } from '../corpus/work.ts';
import { parseRecipe } from '../recipe/recipe.ts';
import { prepareStages } from './run-splits.ts';

const corpus = (file, count, sentence) =>
  Array.from({ length: count }, (_, index) => ({
    file,
    text: sentence(index),
    spans: [{ start: 0, end: 3, label: 'ORG' }],
  }));
const task = splitDocuments(
  corpus('task', 50, (index) => `Bank code${index}x opened a branch`),
  1,
);
const news = (count) =>
  corpus('news', count, (index) => `The firm code${index}x moved to a new town`);
const alone = (train) => ({ train, dev: [], test: [] });
const textsOf = (documents) => documents.map(({ text }) => text).sort();

function prepare(...stages) {
  const recipe = parseRecipe({
    model: { source: 'scratch' },
    stages: [
      ...stages.map(([, settings]) => ({ objective: 'mlm', ...settings })),
      { objective: 'ner' },
    ].map((stage) => ({ ...stage, data: { train: [] } })),
  });
  return finish(prepareStages(recipe, [...stages.map(([splits]) => splits), task]));
}

test('TAPT has the training text alone, and nothing of dev to choose its epoch by', async () => {
  const [{ splits }] = await prepare([task]);
  expect(splits).toEqual(alone(task.train));
});

test('a domain corpus holds out only a small dev set, the same whether TAPT follows or not', async () => {
  const domain = splitDocuments(news(30_000), 1);
  const [{ splits }] = await prepare([domain]);
  expect(splits.train.length + splits.dev.length).toBe(30_000);
  expect(textsOf(splits.dev).join('').length / 40_000).toBeCloseTo(1, 1);
  expect((await prepare([domain], [task]))[0].splits.dev).toEqual(splits.dev);
});

test("scored text leaves even a dev file of the user's own, and is counted", async () => {
  const inside = { file: 'news', text: `It was reported today: ${task.test[0].text}`, spans: [] };
  const own = corpus('dev', 1, () => 'A text to choose the epoch by');
  const domain = { train: [...news(2), inside], dev: [...own, task.dev[0]], test: [] };
  const [{ splits, notices }] = await prepare([domain]);
  expect(textsOf(splits.train)).toEqual(['It was reported today: ', ...textsOf(news(2))]);
  expect(splits.dev).toEqual(own);
  expect(notices).toEqual([
    { code: 'held-out-of-mlm', documents: 1 },
    { code: 'held-out-cut', documents: 1 },
  ]);
});

test('only training text asks for neighbours, and joins them', async () => {
  const [{ splits }] = await prepare([alone(news(50)), { select: { k: 1 }, taskText: true }]);
  const codes = (documents) => documents.map(({ text }) => /code\d+/.exec(text)[0]).sort();
  expect(codes(splits.train)).toEqual(codes([...task.train, ...task.train]));
});

test('a domain corpus that is all test text is refused', async () => {
  await expect(prepare([alone(task.test)])).rejects.toThrow('No text is left to adapt on');
});

test('a folder of one document a file is pooled like any other corpus', async () => {
  const files = news(40).map((document, index) => ({ ...document, file: `${index}.txt` }));
  const [{ splits }] = await prepare([splitDocuments(files, 1)]);
  expect(textsOf(splits.train)).toEqual(textsOf(files));
});

test('MLM on a time budget scores a sample, and says so', async () => {
  const stages = [{ objective: 'mlm', minutes: 1, data: { train: [] } }];
  const recipe = parseRecipe({ model: { source: 'scratch' }, stages });
  const [{ splits, notices }] = await finish(
    prepareStages(recipe, [splitDocuments(news(30_000), 1)]),
  );
  expect(splits.dev.length + splits.test.length).toBe(2000);
  expect(notices).toEqual([{ code: 'scored-on-sample', scored: 2000, documents: 12_000 }]);
});
