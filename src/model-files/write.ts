import {
  generatorName,
  modelShapes,
  windowLength,
  type Head,
  type Weights,
} from '../recipe/architecture.ts';
import type { ModelFolder } from '../recipe/events.ts';
import { toConfig } from './config.ts';
import { tensorNames } from './families.ts';
import { jsonFile } from './file-reading.ts';
import { GENERATOR_FILES, predictingPart } from './generator.ts';
import type { Model } from './model.ts';
import { writeSafetensors, type NamedTensor, type Precision } from './safetensors.ts';
import { writeTokenizer } from './tokenizer-writing.ts';

async function* familyTensors(
  { family, architecture }: Model,
  head: Head,
  weights: Weights,
): AsyncGenerator<NamedTensor> {
  for (const [parameter, [rows, ...rest]] of Object.entries(modelShapes(architecture, head))) {
    if (!weights.has(parameter) || parameter.startsWith(generatorName(''))) continue;
    const stacked = await weights.read(parameter);
    const names = tensorNames(family, parameter);
    const count = stacked.length / names.length;
    for (const [index, name] of names.entries()) {
      const values = stacked.subarray(index * count, (index + 1) * count);
      yield { name, shape: [rows / names.length, ...rest], values };
    }
  }
}

/** Everything in a Transformers folder but the weights. */
export function describeModel(model: Model, head: Head): ModelFolder {
  const { family, architecture, tokenizer, tokenizerDefinition } = model;
  return new Map([
    ['config.json', jsonFile(toConfig(family, architecture, head, tokenizer.special.padding))],
    ...writeTokenizer(tokenizerDefinition, windowLength(architecture)),
  ]);
}

/** A head that `weights` lack is left for Transformers to initialise. */
export async function writeModel(
  model: Model,
  head: Head,
  weights: Weights,
  precision: Precision = 'f32',
): Promise<ModelFolder> {
  const file = await writeSafetensors(familyTensors(model, head, weights), precision);
  const folder = describeModel(model, head).set('model.safetensors', file);
  if (head.objective === 'mlm' && model.architecture.generator) {
    const generator = predictingPart({ ...model, weights });
    const files = await writeModel(generator, head, generator.weights, precision);
    for (const [name, carried] of Object.entries(GENERATOR_FILES))
      folder.set(carried, files.get(name)!);
  }
  return folder;
}
