// The flags that steer adaptation: what is masked, and ELECTRA's generator.
import { Option, type Command } from 'commander';
import type { Masking } from '../recipe/masking.ts';
import { refuse } from '../recipe/problem.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { readWordPaths } from './corpus-files.ts';
import { modelChoice } from './model-source.ts';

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

export async function maskingOf(
  objective: string,
  command: Command,
): Promise<Masking & Pick<Recipe, 'generator'>> {
  const flags = command.opts();
  const given = OPTIONS.find((option) => flags[option.name()] !== undefined);
  if (given && objective !== 'mlm') refuse({ code: 'masking-without-mlm', flag: given.long! });
  const phrases = flags.phrases && (await readWordPaths([flags.phrases])).map(({ word }) => word);
  const { masking = phrases && 'word', generator } = flags;
  return {
    masking,
    phrases,
    generator: generator && modelChoice(generator),
  };
}
