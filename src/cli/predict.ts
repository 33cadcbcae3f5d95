// Labels a file by a model or a word list, and filters the entities by rules.
import { Option, type Command } from 'commander';
import { writeDocuments } from '../corpus/write.ts';
import { splitNames } from '../recipe/corpus.ts';
import type { Document } from '../recipe/document.ts';
import { formatCount } from '../recipe/format.ts';
import { ruleNames } from '../recipe/review.ts';
import {
  labelDocuments,
  RuleFilter,
  wordListLabeller,
  type Labeller,
} from '../workflows/prelabel.ts';
import { fraction, repeated, wholeNumber } from './arguments.ts';
import { readCorpusPaths, readOptionsOf, readWordPaths } from './corpus-files.ts';
import { loadPredictor, MODEL_OPTION, modelCommand, showDocumentsDone } from './model-command.ts';
import { addOutputOptions, checkOutput, writeOutput } from './output-file.ts';
import { say } from './terminal.ts';

async function openLabeller(flags: {
  model: string;
  words?: string[];
  ignoreCase?: boolean;
}): Promise<Labeller> {
  if (flags.words) return wordListLabeller(await readWordPaths(flags.words), !flags.ignoreCase);
  const predictor = await loadPredictor(flags.model);
  return (texts) => predictor.predict(texts);
}

function reportRules({ found, kept, removed }: RuleFilter): void {
  if (removed.length === 0) return;
  say(`Kept ${formatCount(kept)} of ${formatCount(found)} entities. Removed:`);
  for (const { rule, count, examples } of removed)
    say(`  ${ruleNames[rule]}: ${formatCount(count)}${count ? ` (${examples.join(', ')})` : ''}`);
}

export const predictCommand = (): Command =>
  addOutputOptions(modelCommand('predict', 'new.txt > entities.jsonl'))
    .alias('prelabel')
    .description('find entities by a model or a word list, and write a record for each document')
    .option(...MODEL_OPTION)
    .addOption(
      new Option('--words <file>', 'a word list, in place of a model (repeatable)')
        .argParser(repeated)
        .conflicts('model'),
    )
    .option('--ignore-case', "match the list's words in any letter case")
    .optionsGroup('Rules that remove entities:')
    .option('--keep-types <types>', 'keep only these, such as PER,LOC', splitNames)
    .option('--min-confidence <score>', 'from 0 to 1', fraction)
    .option('--min-length <characters>', 'remove shorter ones', wholeNumber(1))
    .option('--max-length <characters>', 'remove longer ones', wholeNumber(1))
    .option('--deny-pattern <regex>', 'remove those that it matches')
    .option('--deny-list <file>', 'remove those in this word list, in any letter case')
    .action(async (files, flags, command) => {
      if (!flags.model && !flags.words) throw new Error('Give --model, or --words with a list.');
      checkOutput(flags.out, [files, flags.words ?? [], flags.denyList ?? []].flat());
      const denied = flags.denyList ? await readWordPaths([flags.denyList]) : [];
      const filter = new RuleFilter({ ...flags, denyList: denied.map(({ word }) => word) });
      const documents = await readCorpusPaths(files, { ...readOptionsOf(command), textOnly: true });
      const labeller = await openLabeller(flags);
      async function* labelled(): AsyncGenerator<Document[]> {
        let done = 0;
        for await (const document of labelDocuments(documents, labeller)) {
          yield [filter.apply(document)];
          showDocumentsDone(++done, documents.length);
        }
      }
      await writeOutput(flags.out, writeDocuments(labelled(), flags.to, 'predicted'));
      reportRules(filter);
    });
