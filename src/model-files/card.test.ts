import { expect, test } from 'vitest';
import { parseRecipe } from '../recipe/recipe.ts';
import { modelCard } from './card.ts';
import { openModel } from './open.ts';
import { tinyFolder } from './testing/folders.ts';

const document = { id: 'secret', text: 'secret', spans: [], file: 'secret.txt', line: 1 };
const splits = { train: [document, document], dev: [document], test: [] };
const scores = { precision: 0.5, recall: 1, f1: 2 / 3, support: 4 };
const metrics = {
  objective: 'ner',
  steps: 9,
  dev: { ...scores, by_label: { '<b>|x': scores } },
  earlier_stages: [{ objective: 'mlm', steps: 3, dev: { perplexity: 12.345 } }],
};

async function card(model) {
  const stages = ['mlm', 'ner'].map((objective) => ({
    objective,
    data: { train: ['secret.txt'] },
  }));
  const trained = await openModel(await tinyFolder('electra-ner'));
  return modelCard(trained, parseRecipe({ model, stages }), [splits, splits], metrics).text();
}

test('a card gives the base model, counts, settings, scores and usage', async () => {
  const text = await card({ source: 'hub', id: 'FacebookAI/roberta-base' });
  for (const fact of [
    'base_model: "FacebookAI/roberta-base"\nlicense: "mit"',
    'lower-cases text',
    'pipeline("token-classification"',
    '2 train, 1 dev, 0 test',
    '| learningRate | 0.001 |',
    'Perplexity on dev: 12.35',
    '| \\<b\\>\\|x | 50.0% | 100.0% | 66.7% | 4 |',
  ]) {
    expect(text).toContain(fact);
  }
});

test("a card holds none of the user's text, file names or paths", async () => {
  expect(await card({ source: 'folder', path: '/secret/model' })).not.toContain('secret');
});
