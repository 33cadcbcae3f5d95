import { holdOutDev, splitCorpus } from '../corpus/split.ts';
import type { Document, Splits } from '../recipe/document.ts';
import { formatCount } from '../recipe/format.ts';
import type { Recipe, Stage } from '../recipe/recipe.ts';
import { readCorpusPaths } from './corpus-files.ts';
import { say } from './terminal.ts';

async function readSplits(data: Stage['data'], seed: number, textOnly: boolean): Promise<Splits> {
  const options = textOnly ? { ...data.reading, textOnly } : data.reading;
  const read = async (paths: string[]): Promise<Document[]> =>
    paths.length > 0 ? readCorpusPaths(paths, options) : [];
  const splits = {
    train: await read(data.train),
    dev: await read(data.dev),
    test: await read(data.test),
  };
  if (data.dev.length + data.test.length === 0) return splitCorpus(splits.train, seed);
  return holdOutDev(splits, seed);
}

const filesOf = ({ data }: Stage): string => JSON.stringify(data);

/** Stages on the same files share one split, so that MLM never sees NER's test text. */
export async function stageSplits({ stages, seed }: Recipe): Promise<Splits[]> {
  const labelled = stages
    .filter(({ objective, masking }) => objective === 'ner' || masking === 'entity')
    .map(filesOf);
  const byFiles = new Map<string, Splits>();
  for (const stage of stages) {
    const files = filesOf(stage);
    if (!byFiles.has(files))
      byFiles.set(files, await readSplits(stage.data, seed, !labelled.includes(files)));
  }
  const last = stages.at(-1)!;
  if (last.data.dev.length === 0 && last.data.test.length > 0) {
    say(
      'There is no dev set, so a fifth of the training data is held out to choose the best epoch.',
    );
  }
  const sizes = Object.entries(byFiles.get(filesOf(last))!).map(
    ([name, { length }]) => `${formatCount(length)} ${name}`,
  );
  say(`Documents: ${sizes.join(', ')}.`);
  return stages.map((stage) => byFiles.get(filesOf(stage))!);
}
