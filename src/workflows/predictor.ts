// A trained model, loaded to be used: it keeps no gradients, optimiser state or activations.
import { loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import { decode } from '../evaluate/decoding.ts';
import { trainingLosses } from '../evaluate/dynamics.ts';
import { compareEntities, scoreEntities, tagTexts, type Tagger } from '../evaluate/entities.ts';
import { fillMask, scoreMasked } from '../evaluate/masked-tokens.ts';
import { predictingPart } from '../model-files/generator.ts';
import { trainedHead } from '../model-files/model.ts';
import { openModel } from '../model-files/open.ts';
import type { Document, Judgement, ScoredSpan } from '../recipe/document.ts';
import type { MaskFilling, ModelFolder, Scores } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import type { Objective } from '../recipe/recipe.ts';
import type { Engine } from './engine.ts';

export interface Predictor {
  objective: Objective;
  /** Gives each text's entities in turn. */
  predict(texts: string[], signal?: AbortSignal): AsyncGenerator<ScoredSpan[]>;
  evaluate(documents: Document[], onPredicted?: (spans: ScoredSpan[]) => void): Promise<Scores>;
  /** Give it the whole corpus at once: that is how it recognises the one it was trained on. */
  judge(documents: Document[], signal?: AbortSignal): AsyncGenerator<Judgement>;
  fillMask(text: string, count: number): Promise<MaskFilling[][]>;
  dispose(): void;
}

/** Tokens in one batch. */
const PREDICTION_CAPACITY = 2048;

/** A type that the model never met is probably a slip. This is the loss of a one in a million chance. */
const UNKNOWN_TYPE_DOUBT = Math.log(1e6);

/** Without tags, the model is a masked language model. */
export async function loadModel(
  engine: Engine,
  folder: ModelFolder,
): Promise<Omit<Tagger, 'tags'> & Partial<Tagger>> {
  const model = predictingPart(await openModel(folder));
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
  return {
    network,
    architecture,
    capacity: PREDICTION_CAPACITY,
    tokenizer,
    maxLength,
    tags,
    foreign: !model.trainedHere,
  };
}

export async function openPredictor(engine: Engine, folder: ModelFolder): Promise<Predictor> {
  const model = await loadModel(engine, folder);
  const tagger = model.tags && { ...model, tags: model.tags };
  return {
    objective: tagger ? 'ner' : 'mlm',
    async *predict(texts, signal) {
      if (!tagger) refuse({ code: 'no-ner-head' });
      for await (const tagged of tagTexts(tagger, texts, signal))
        yield decode(tagged, tagger).spans;
    },
    async *judge(documents, signal) {
      if (!tagger) refuse({ code: 'no-ner-head' });
      const inTraining = await trainingLosses(folder, documents);
      let index = 0;
      for await (const { predicted, losses, tokens, certainty } of compareEntities(
        tagger,
        documents,
        signal,
      )) {
        const earlier = inTraining[index++];
        const least = losses.length < tokens ? UNKNOWN_TYPE_DOUBT : 0;
        const worst = losses.reduce((most, loss) => Math.max(most, loss), least);
        const doubt = worst + (earlier === 'relabelled' ? worst : (earlier ?? 0));
        yield { predicted, doubt, trainedOn: earlier !== undefined, uncertainty: 1 - certainty };
      }
    },
    async evaluate(documents, onPredicted) {
      if (documents.length === 0) refuse({ code: 'nothing-to-score' });
      return tagger
        ? scoreEntities(tagger, documents, undefined, onPredicted)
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
