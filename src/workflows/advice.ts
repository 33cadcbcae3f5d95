// How alike some corpora are, and how foreign each is to a model.
import { commonTerms, termOverlap } from '../corpus/common-terms.ts';
import { excerpt } from '../corpus/reader.ts';
import { scoreMasked } from '../evaluate/masked-tokens.ts';
import { predictingPart } from '../model-files/generator.ts';
import { trainedHead } from '../model-files/model.ts';
import { openModel } from '../model-files/open.ts';
import type { Advice } from '../recipe/adaptation.ts';
import type { ModelFolder } from '../recipe/events.ts';
import { shuffled } from '../recipe/random.ts';
import { hasLearnt } from '../train/mlm-head.ts';
import type { Engine } from './engine.ts';
import { loadModel } from './predictor.ts';

/** In UTF-8 bytes, which go to a token about alike in English and Chinese: some 700 masks. */
const SAMPLE = { bytes: 18_000, longestText: 1000 };

/** A small corpus comes round again, under other masks. */
function sampleOf(documents: { text: string }[]): string[] {
  const order = shuffled(documents, 0);
  const texts: string[] = [];
  for (let bytes = 0; bytes < SAMPLE.bytes;) {
    texts.push(excerpt(order[texts.length % order.length].text, SAMPLE.longestText));
    bytes += new TextEncoder().encode(texts.at(-1)).length;
  }
  return texts;
}

async function maskedLosses(
  { engine, folder }: { engine: Engine; folder: ModelFolder },
  samples: string[][],
  signal?: AbortSignal,
): Promise<Advice['losses']> {
  if (trainedHead(predictingPart(await openModel(folder)))?.objective !== 'mlm') return undefined;
  const model = await loadModel(engine, folder);
  try {
    const losses: (number | null)[] = [];
    for (const texts of samples)
      losses.push((await scoreMasked(model, texts, signal)).loss || null);
    const { vocabularySize } = model.architecture;
    return losses.some((loss) => loss && hasLearnt(loss, vocabularySize)) ? losses : undefined;
  } finally {
    model.network.dispose();
  }
}

/** Holds one corpus at a time. */
export async function advise(
  corpora: (() => Promise<{ text: string }[]>)[],
  model?: Parameters<typeof maskedLosses>[0],
  signal?: AbortSignal,
): Promise<Advice> {
  const [terms, samples]: [number[][], string[][]] = [[], []];
  for (const read of corpora) {
    const documents = await read();
    signal?.throwIfAborted();
    terms.push(commonTerms(documents));
    samples.push(sampleOf(documents));
  }
  return {
    overlap: terms.map((first) => terms.map((second) => termOverlap(first, second))),
    losses: model && (await maskedLosses(model, samples, signal)),
  };
}
