// What a checkpoint keeps besides tensors, because it could come out differently on another day:
// a browser's idea of Chinese words, and which generator could be found.
import { jsonFile } from '../model-files/file-reading.ts';
import { withNewGenerator } from '../model-files/generator.ts';
import type { Model } from '../model-files/model.ts';
import type { OpenBundle } from '../store/records.ts';
import type { Segmenter } from '../tokenize/segmenter.ts';

export type Pins = Map<string, Blob>;

const WORDS = 'word lengths';
const GENERATOR = 'generator';

export function pinsOf({ architecture: { generator } }: Model, segmenter: Segmenter): Pins {
  const pins = new Map([[WORDS, new Blob([segmenter.record() as Uint16Array<ArrayBuffer>])]]);
  return generator ? pins.set(GENERATOR, jsonFile(generator)) : pins;
}

/** The model as a stopped stage had it. A discriminator that had no generator goes on by MLM. */
export async function pinnedModel(model: Model, saved: OpenBundle<unknown>): Promise<Model> {
  const pin = (name: string) => (saved.names.includes(name) ? saved.file(name) : undefined);
  const words = await (await pin(WORDS))?.arrayBuffer();
  const generator = await (await pin(GENERATOR))?.text();
  return {
    ...(generator ? withNewGenerator(model, JSON.parse(generator)) : model),
    wordLengths: words && new Uint16Array(words),
  };
}
