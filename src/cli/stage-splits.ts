import { holdOutDev, splitCorpus } from '../corpus/split.ts';
import type { ReadOptions } from '../recipe/corpus.ts';
import type { Document, Splits } from '../recipe/document.ts';
import { formatCount } from '../recipe/format.ts';
import type { Stage } from '../recipe/recipe.ts';
import { readCorpusPaths } from './corpus-files.ts';
import { say } from './terminal.ts';

async function readSplits(
  data: Stage['data'],
  seed: number,
  options: ReadOptions,
): Promise<Splits> {
  const read = async (paths: string[]): Promise<Document[]> =>
    paths.length > 0 ? readCorpusPaths(paths, options) : [];
  let splits = {
    train: await read(data.train),
    dev: await read(data.dev),
    test: await read(data.test),
  };
  if (data.dev.length + data.test.length === 0) splits = splitCorpus(splits.train, seed);
  else if (data.dev.length === 0) {
    say(
      'There is no dev set, so a fifth of the training data is held out to choose the best epoch.',
    );
    splits = holdOutDev(splits, seed);
  }
  const sizes = Object.entries(splits).map(
    ([name, { length }]) => `${formatCount(length)} ${name}`,
  );
  say(`Documents: ${sizes.join(', ')}.`);
  return splits;
}

/** Stages on the same files share one split, so that MLM never sees NER's test text. */
export async function stageSplits(
  stages: Stage[],
  seed: number,
  options: ReadOptions,
): Promise<Splits[]> {
  const filesOf = ({ data }: Stage): string => JSON.stringify(data);
  const labelled = stages.filter(({ objective }) => objective === 'ner').map(filesOf);
  const byFiles = new Map<string, Splits>();
  for (const stage of stages) {
    const files = filesOf(stage);
    if (byFiles.has(files)) continue;
    const textOnly = options.textOnly || !labelled.includes(files);
    byFiles.set(files, await readSplits(stage.data, seed, { ...options, textOnly }));
  }
  return stages.map((stage) => byFiles.get(filesOf(stage))!);
}
