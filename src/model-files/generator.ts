// ELECTRA's generator, which a discriminator takes with it as part of its architecture and weights.
import {
  generatorName,
  isShared,
  type Architecture,
  type Weights,
} from '../recipe/architecture.ts';
import type { ModelFolder } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import { tokenSpellings } from '../tokenize/definition.ts';
import type { Model } from './model.ts';

/** The names that it has in its discriminator's folder. Transformers calls that a `variant`. */
export const GENERATOR_FILES = {
  'config.json': 'generator_config.json',
  'model.safetensors': 'model.generator.safetensors',
};

/** A quarter of the discriminator's width, as in the paper, and shallow so that it learns soon. */
const NEW_GENERATOR = { narrowing: 4, headSize: 64, mostLayers: 4 };

export const isDiscriminator = ({ weights }: Model): boolean => weights.has('detector.output.bias');

/** The folder of the generator that a discriminator's folder carries, if it does. */
export function carriedGenerator(folder: ModelFolder): ModelFolder | undefined {
  if (!Object.values(GENERATOR_FILES).every((name) => folder.has(name))) return undefined;
  const own = new Map(folder);
  for (const [name, carried] of Object.entries(GENERATOR_FILES)) {
    own.set(name, folder.get(carried)!).delete(carried);
  }
  return own;
}

function newGenerator({ generator, ...model }: Architecture): Architecture {
  const { narrowing, headSize, mostLayers } = NEW_GENERATOR;
  const heads = Math.ceil(model.hiddenSize / narrowing / headSize);
  const hiddenSize = Math.min(heads * headSize, model.hiddenSize);
  const layers = Math.min(model.layers, mostLayers);
  return { ...model, hiddenSize, intermediateSize: 4 * hiddenSize, heads, layers };
}

/** A discriminator's weights, with those of `generator`, which go by their names in it, added. */
export function joinWeights(weights: Weights, generator?: Weights): Weights {
  const prefix = generatorName('');
  const own = (name: string): string => name.slice(prefix.length);
  return {
    has: (name) => (name.startsWith(prefix) ? !!generator?.has(own(name)) : weights.has(name)),
    read: (name) => (name.startsWith(prefix) ? generator!.read(own(name)) : weights.read(name)),
  };
}

/** A discriminator with a generator of this shape, whose weights have yet to be drawn. */
export const withNewGenerator = (
  model: Model,
  generator = newGenerator(model.architecture),
): Model => ({
  ...model,
  architecture: { ...model.architecture, generator },
  weights: joinWeights(model.weights),
});

/** A discriminator keeps the generator that it has, or gets a new one. Other models need none. */
export const withGenerator = (model: Model): Model =>
  isDiscriminator(model) && !model.architecture.generator ? withNewGenerator(model) : model;

/** The generator gives up its own embeddings. In a published pair they are the same. */
export function pair(model: Model, generator: Model): Model {
  if (!generator.weights.has('mlm.bias')) refuse({ code: 'not-a-generator' });
  const vocabulary = ({ tokenizerDefinition }: Model): string =>
    tokenSpellings(tokenizerDefinition).join('\n');
  const { vocabularySize, embeddingSize, positions, firstPosition, tokenTypes, taskTypes } =
    model.architecture;
  if (
    generator.architecture.embeddingSize !== embeddingSize ||
    generator.architecture.vocabularySize !== vocabularySize ||
    vocabulary(generator) !== vocabulary(model)
  ) {
    refuse({ code: 'generator-misfit' });
  }
  const shared = { positions, firstPosition, tokenTypes, taskTypes };
  return {
    ...withNewGenerator(model, { ...generator.architecture, ...shared }),
    weights: joinWeights(model.weights, generator.weights),
  };
}

/** What predicts masked tokens: the model itself, or its generator as a model of its own. */
export function predictingPart(model: Model): Model {
  const { generator } = model.architecture;
  if (!generator) return model;
  const named = (name: string): string => (isShared(name) ? name : generatorName(name));
  return {
    ...model,
    architecture: generator,
    weights: {
      has: (name) => model.weights.has(named(name)),
      read: (name) => model.weights.read(named(name)),
    },
  };
}
