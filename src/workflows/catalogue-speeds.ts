import { flopsPerToken } from '../encoder/cost.ts';
import { MODEL_CATALOGUE } from '../recipe/model-catalogue.ts';
import { BENCHMARK_MODELS } from './benchmark.ts';
import type { Engine } from './engine.ts';

const USUAL_WINDOW = 32;

/** The tokens a second to expect in NER training, by model id, before anything is downloaded. */
export function catalogueSpeeds({ flopsPerSecond }: Engine): Record<string, number> {
  const speeds = MODEL_CATALOGUE.map(({ id, layers, hiddenSize, intermediateSize }) => {
    const model = { ...BENCHMARK_MODELS['BERT-base'], layers, hiddenSize, intermediateSize };
    return [id, flopsPerSecond / flopsPerToken(model, { windowLength: USUAL_WINDOW })];
  });
  return Object.fromEntries(speeds);
}
