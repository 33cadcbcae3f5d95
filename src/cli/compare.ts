// Trains several recipes with several seeds in one process, and says which differences are real.
import { rm, rmdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { Command } from 'commander';
import { comparisonTable, ONE_SEED_WARNING } from '../recipe/comparison-table.ts';
import type { Trial } from '../recipe/comparison.ts';
import type { ReadOptions } from '../recipe/corpus.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { readRecord, writeRecord } from '../store/records.ts';
import type { Engine } from '../workflows/engine.ts';
import { digestOf, stageKeys, startDigest } from '../workflows/stage-keys.ts';
import { wholeNumber } from './arguments.ts';
import { addReadOptions, readOptionsOf } from './corpus-files.ts';
import { directoryStore } from './directory-store.ts';
import { startEngine } from './engine.ts';
import { examples } from './help.ts';
import { modelChoice } from './model-source.ts';
import { writeFolder } from './output-folder.ts';
import { recipeFromFile, withReading } from './recipe-file.ts';
import { print, say, table } from './terminal.ts';
import { INTERRUPTED, recipeInputs, shownRun, stopSignal, type RecipeInputs } from './training.ts';

interface Options {
  seeds: number;
  out: string;
  model?: string[];
  json?: boolean;
}

const MOST_SEEDS = 100;

const HELP = `
The first recipe is the baseline. The same command again carries on, and trains only what is new.
${examples('compare plain.json tapt.json nearest.json --seeds 3')}`;

function entriesOf(files: string[], reading: ReadOptions, models?: string[]) {
  const stems = files.map((file) => parse(file).name);
  const names = new Set(stems).size < files.length ? files : stems;
  const entries = files.map((file, index) => ({
    name: names[index],
    recipe: withReading(recipeFromFile(file), reading),
  }));
  if (!models) return entries;
  return models.flatMap((name) => {
    const model = modelChoice(name);
    return entries.map((entry) => ({
      name: `${entry.name}, ${name}`,
      recipe: { ...entry.recipe, model },
    }));
  });
}

async function compare(
  entries: { name: string; recipe: Recipe }[],
  options: Options,
): Promise<void> {
  const core = await import('../workflows/compare.ts');
  // Every recipe is checked before the first hour is spent, though only one is held at a time.
  const checked = [];
  for (const entry of entries)
    checked.push({ ...entry, test: (await recipeInputs(entry.recipe)).splits.at(-1)!.test });
  await core.checkComparable(checked);
  const finished = directoryStore(join(options.out, 'trials'));
  const unfinished = join(options.out, 'unfinished-trials');
  const results = entries.map(({ name }) => ({ name, trials: [] as Trial[] }));
  const save = () => writeFolder(options.out, core.comparisonFiles(core.summarise(results)));
  const signal = stopSignal();
  let engine: Engine | undefined;

  async function runTrial(key: string, recipe: Recipe, given: RecipeInputs): Promise<Trial> {
    engine ??= await startEngine();
    const checkpoints = directoryStore(join(unfinished, key));
    for await (const event of shownRun(
      recipe,
      { ...given, engine, checkpoints, resume: true },
      signal,
    )) {
      if (event.type !== 'finished' || event.stopped) continue;
      const trial = await core.scoreTrial(engine, event.folder, given.splits.at(-1)!.test, signal);
      await writeRecord(finished, key, trial);
      await rm(join(unfinished, key), { recursive: true });
      return trial;
    }
    throw signal.reason;
  }

  for (const [index, { name, recipe }] of entries.entries()) {
    const given = await recipeInputs(recipe);
    const start = await startDigest(recipe, given);
    for (const [seed, seeded] of core.seedRecipes(recipe, options.seeds).entries()) {
      const key = await digestOf([recipe.seed, await stageKeys(seeded, start, given.splits)]);
      const earlier = await readRecord<Trial>(finished, key);
      say(`${name}, seed ${seed + 1} of ${options.seeds}${earlier ? ': already done.' : ':'}`);
      results[index].trials.push(earlier ?? (await runTrial(key, seeded, given)));
      if (!earlier) await save();
    }
  }
  await save();
  // Stays if it holds a stopped trial of some other recipe.
  await rmdir(unfinished).catch(() => {});

  const rows = core.summarise(results);
  const json = core.comparisonFiles(rows).get('comparison.json')!;
  await print(options.json ? (await json.text()).trimEnd() : table(comparisonTable(rows)));
  if (options.seeds === 1) say(ONE_SEED_WARNING);
  say(`The table is also in ${join(options.out, 'comparison.csv')}, and as JSON beside it.`);
}

export const compareCommand = (): Command =>
  addReadOptions(
    new Command('compare')
      .description('train recipes with several seeds on one split, and tell which is better')
      .argument('<recipes...>', 'JSON files that end in NER on the same data')
      .option(
        '--seeds <number>',
        'times to train the NER stage of each',
        wholeNumber(1, MOST_SEEDS),
        3,
      )
      .option(
        '--model <models...>',
        "try every recipe on each of these, in place of the recipe's own",
      )
      .option('--out <folder>', 'where results and checkpoints go', 'comparison')
      .option('--json', 'print JSON, with rates from 0 to 1')
      .addHelpText('after', HELP),
  ).action(async (files, options: Options, command) => {
    try {
      await compare(entriesOf(files, readOptionsOf(command), options.model), options);
    } catch (error) {
      if ((error as Error).name !== 'AbortError') throw error;
      say('Stopped. Give the same command again to carry on.');
      process.exitCode = INTERRUPTED;
    }
  });
