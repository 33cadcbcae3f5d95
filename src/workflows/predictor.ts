// A trained model, loaded to be used: it keeps no gradients, optimiser state or activations.
import { loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import { decode, scoreEntities, tagTexts, type Tagger } from '../evaluate/entities.ts';
import { fillMask, scoreMasked } from '../evaluate/masked-tokens.ts';
import { trainedHead } from '../model-files/model.ts';
import { openModel } from '../model-files/open.ts';
import type { Document, ScoredSpan } from '../recipe/document.ts';
import type { MaskFilling, ModelFolder, Scores } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import type { Objective } from '../recipe/recipe.ts';
import type { Engine } from './engine.ts';

export interface Predictor {
  objective: Objective;
  /** Gives each text's entities in turn. */
  predict(texts: string[]): AsyncGenerator<ScoredSpan[]>;
  evaluate(documents: Document[]): Promise<Scores>;
  fillMask(text: string, count: number): Promise<MaskFilling[][]>;
  dispose(): void;
}

/** Tokens in one batch. */
export const PREDICTION_CAPACITY = 2048;

/** Without tags, the model is a masked language model. */
export async function loadModel(
  engine: Engine,
  folder: ModelFolder,
): Promise<Omit<Tagger, 'tags'> & Partial<Tagger>> {
  const model = await openModel(folder);
  const { architecture, tokenizer, tags, weights } = model;
  const head = trainedHead(model) ?? refuse({ code: 'no-ner-head' });
  const specs = parameterSpecs(architecture, head);
  const maxLength = Math.min(model.maxLength, PREDICTION_CAPACITY);
  const network = await engine.runtime.createNetwork(specs, PREDICTION_CAPACITY);
  try {
    await loadWeights(network, specs, weights);
  } catch (error) {
    network.dispose();
    throw error;
  }
  return { network, architecture, capacity: PREDICTION_CAPACITY, tokenizer, maxLength, tags };
}

export async function openPredictor(engine: Engine, folder: ModelFolder): Promise<Predictor> {
  const model = await loadModel(engine, folder);
  const tagger = model.tags && { ...model, tags: model.tags };
  return {
    objective: tagger ? 'ner' : 'mlm',
    async *predict(texts) {
      if (!tagger) refuse({ code: 'no-ner-head' });
      for await (const tagged of tagTexts(tagger, texts)) yield decode(tagged, tagger.tags);
    },
    async evaluate(documents) {
      if (documents.length === 0) refuse({ code: 'nothing-to-score' });
      return tagger
        ? scoreEntities(tagger, documents)
        : scoreMasked(
            model,
            documents.map(({ text }) => text),
          );
    },
    fillMask: async (text, count) =>
      tagger ? refuse({ code: 'no-mlm-head' }) : fillMask(model, text, count),
    dispose: () => model.network.dispose(),
  };
}
