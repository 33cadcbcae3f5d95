import { expect, test } from 'vitest';
import { parseRecipe } from './recipe.ts';
import { stageSettings } from './settings.ts';

const ner = { learningRate: 4e-4, layerDecay: 0.8, headRate: 10 };
const model = { learningRate: 1e-4, layerDecay: 1, ner };
function settle(stage, stepsPerEpoch = 50) {
  const stages = [{ objective: 'ner', data: { train: [] }, ...stage }];
  const recipe = parseRecipe({ model: { source: 'scratch' }, stages });
  return stageSettings(recipe.stages[0], model, stepsPerEpoch);
}

test('the measured rates apply together, to NER, unless a rate is given', () => {
  expect(settle({})).toMatchObject(ner);
  expect(settle({ headRate: 2 })).toMatchObject({ ...ner, headRate: 2 });
  expect(settle({ learningRate: 2e-5 })).toMatchObject({ layerDecay: 1, headRate: 1 });
  expect(settle({ objective: 'mlm' })).toMatchObject({ learningRate: 1e-4, headRate: 1 });
});

test('a smaller corpus gets more epochs', () => {
  expect([1, 5, 20, 100, 2000].map((steps) => settle({}, steps).epochs)).toEqual([
    100, 60, 30, 10, 3,
  ]);
});
