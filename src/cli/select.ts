import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { selectTexts } from '../corpus/select.ts';
import { finish } from '../corpus/work.ts';
import type { ReadOptions } from '../recipe/corpus.ts';
import { describeProblem } from '../recipe/problem.ts';
import { activityNames } from '../recipe/wording.ts';
import {
  addReadOptions,
  readOptionsOf,
  reportingProblems,
  streamCorpusPaths,
} from './corpus-files.ts';
import { writeFolder } from './output-folder.ts';
import { say, showProgress } from './terminal.ts';

const MOST_PICKS = 1e6;

export const wholeNumber =
  (least: number, most: number) =>
  (value: string): number => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most)
      return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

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

function checkNotInput(out: string, inputs: string[]): void {
  const [target, ...sources] = [out, ...inputs].map((path) =>
    statSync(path, { throwIfNoEntry: false }),
  );
  if (target?.isDirectory()) throw new Error(`${out} is a folder. Name a file for --out.`);
  if (target && sources.some((source) => source?.ino === target.ino && source.dev === target.dev))
    throw new Error(`${out} is one of the files to read. Choose another --out file.`);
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
      .option('--seed <number>', 'decides the random picks', wholeNumber(0, 2 ** 32 - 1), 42)
      .addHelpText(
        'after',
        '\nExample:\n  tagsmith select --task train.jsonl --domain news.txt --k 50 --out nearest.txt',
      ),
  ).action(async ({ task, domain, k, out, random, seed }, command) => {
    checkNotInput(out, [...task, ...domain]);
    const reading = readOptionsOf(command);
    const [queries, pool] = [await readTexts(task, reading), await readTexts(domain, reading)];
    const work = selectTexts(queries, pool, { method: random ? 'random' : 'nearest', k }, seed);
    const { picked, report } = await finish(work, ({ done, total }) =>
      showProgress(activityNames.selecting, done / total),
    );
    const lines = picked.map(({ text }) => `${text.replace(/[\r\n]+/g, ' ')}\n`);
    await writeFolder(dirname(out), new Map([[basename(out), new Blob([lines.join('')])]]));
    say(describeProblem(report));
  });
