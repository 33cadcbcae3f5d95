import { Command } from 'commander';
import { selectTexts } from '../corpus/select.ts';
import { finish } from '../corpus/work.ts';
import type { ReadOptions } from '../recipe/corpus.ts';
import { describeProblem } from '../recipe/problem.ts';
import { activityNames } from '../recipe/wording.ts';
import { wholeNumber } from './arguments.ts';
import {
  addReadOptions,
  readOptionsOf,
  reportingProblems,
  streamCorpusPaths,
} from './corpus-files.ts';
import { examples } from './help.ts';
import { checkOutput, save } from './output-file.ts';
import { say, showProgress } from './terminal.ts';

const MOST_PICKS = 1e6;

/** Without the rest of each document, a million take half the memory. */
export async function readTexts(
  paths: string[],
  reading: ReadOptions,
): Promise<{ text: string }[]> {
  const texts: { text: string }[] = [];
  const stream = await streamCorpusPaths(paths, { ...reading, textOnly: true });
  for await (const documents of reportingProblems(stream))
    for (const { text } of documents) texts.push({ text });
  return texts;
}

export const selectCommand = (): Command =>
  addReadOptions(
    new Command('select')
      .description("pick the domain sentences nearest the task's, to adapt on")
      .requiredOption('--task <files...>', 'the training text of the task')
      .requiredOption('--domain <files...>', 'the text to pick from')
      .requiredOption('--k <number>', 'picks for each task sentence', wholeNumber(1, MOST_PICKS))
      .requiredOption('--out <file>', 'where the picks go, one a line')
      .option('--random', 'pick at random, as a baseline')
      .option('--seed <number>', 'decides the random picks', wholeNumber(0), 42)
      .addHelpText(
        'after',
        examples('select --task train.jsonl --domain news.txt --k 50 --out nearest.txt'),
      ),
  ).action(async ({ task, domain, k, out, random, seed }, command) => {
    checkOutput(out, [...task, ...domain]);
    const reading = readOptionsOf(command);
    const [queries, pool] = [await readTexts(task, reading), await readTexts(domain, reading)];
    const work = selectTexts(queries, pool, { method: random ? 'random' : 'nearest', k }, seed);
    const { picked, report } = await finish(work, ({ done, total }) =>
      showProgress(activityNames.selecting, done / total),
    );
    const lines = picked.map(({ text }) => `${text.replace(/[\r\n]+/g, ' ')}\n`);
    await save(out, [lines.join('')]);
    say(describeProblem(report));
  });
