import { readCorpusPaths } from '../src/cli/corpus-files.ts';
import { MASKED_SHARE } from '../src/evaluate/masking.ts';
import { scratchModel } from '../src/model-files/scratch.ts';
import { NO_LABEL } from '../src/ops/batch.ts';
import type { Architecture, Head } from '../src/recipe/architecture.ts';
import { hash, randomStream, shuffled } from '../src/recipe/random.ts';
import { windowRanges } from '../src/tokenize/windows.ts';
import { type Batch, type Example } from './contestant.ts';

const SENTENCES_A_BATCH = 16;
const SAMPLED_BATCHES = 3;

/** Random words and labels, since only their number affects the time. */
export function randomBatch(lengths: number[], architecture: Architecture, head: Head): Batch {
  const random = randomStream(hash(...lengths));
  const draw = (length: number, limit: number): Int32Array =>
    Int32Array.from({ length }, () => Math.floor(random() * limit));
  return lengths.map((length): Example => {
    const ids = draw(length, architecture.vocabularySize);
    if (head.objective === 'ner') return { ids, labels: draw(length, head.tags.length) };
    const labels = draw(length, architecture.vocabularySize);
    const unmasked = shuffled(ids.keys(), hash(...ids)).slice(Math.ceil(length * MASKED_SHARE));
    for (const at of unmasked) labels[at] = NO_LABEL;
    return { ids, labels };
  });
}

/** The length of each sentence of a corpus, in tokens, with the two special ones. */
export async function sentenceLengths(path: string): Promise<number[]> {
  const texts = (await readCorpusPaths([path])).map(({ text }) => text);
  const { tokenizer } = await scratchModel(texts);
  return texts
    .flatMap((text) => windowRanges(tokenizer.encode(text).ids.length, 512))
    .map(({ start, end }) => end - start + 2);
}

/** Cuts an epoch into batches and takes a few at even ranks of their padded size. */
export function typicalBatches(lengths: number[], order: 'shuffled' | 'bucketed'): number[][] {
  const epoch = order === 'shuffled' ? shuffled(lengths, 0) : lengths.toSorted((a, b) => a - b);
  const batches = Array.from({ length: Math.ceil(epoch.length / SENTENCES_A_BATCH) }, (_, index) =>
    epoch.slice(index * SENTENCES_A_BATCH, (index + 1) * SENTENCES_A_BATCH),
  ).sort((a, b) => Math.max(...a) - Math.max(...b));
  return Array.from(
    { length: SAMPLED_BATCHES },
    (_, rank) => batches[Math.floor(((rank + 0.5) / SAMPLED_BATCHES) * batches.length)],
  );
}
