// The flags that steer adaptation: what is masked, and ELECTRA's generator.
import { openAsBlob, statSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { readWordList } from '../corpus/word-list.ts';
import { formatCount } from '../recipe/format.ts';
import type { Masking } from '../recipe/masking.ts';
import { describeProblem, refuse } from '../recipe/problem.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { pretrainedChoice } from './model-source.ts';
import { say } from './terminal.ts';

const OPTIONS = [
  new Option(
    '--masking <unit>',
    'what is hidden as a whole (default: token, or word with --phrases)',
  ).choices(['token', 'word', 'entity']),
  new Option('--phrases <file>', 'words or phrases to keep together, one a line'),
  new Option(
    '--generator <model>',
    'for an ELECTRA discriminator: a hub id, a folder, a zip, or "scratch" for a new one',
  ),
];

export function addMaskingOptions(command: Command): Command {
  for (const option of OPTIONS) command.addOption(option.helpGroup('Adaptation (mlm):'));
  return command;
}

async function phrasesIn(file: string): Promise<string[]> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) refuse({ code: 'file-missing', file });
  const input = { name: file, blob: await openAsBlob(file) };
  const { entries, problems } = await readWordList([input]);
  for (const problem of problems) say(describeProblem(problem));
  say(`Word list: ${formatCount(entries.length)} entries.`);
  return entries.map(({ word }) => word);
}

export async function maskingOf(
  objective: string,
  command: Command,
): Promise<Masking & Pick<Recipe, 'generator'>> {
  const flags = command.opts();
  const given = OPTIONS.find((option) => flags[option.name()] !== undefined);
  if (given && objective !== 'mlm') refuse({ code: 'masking-without-mlm', flag: given.long! });
  const phrases = flags.phrases && (await phrasesIn(flags.phrases));
  const { masking = phrases && 'word', generator } = flags;
  return {
    masking,
    phrases,
    generator:
      generator === 'scratch' ? { source: generator } : generator && pretrainedChoice(generator),
  };
}
