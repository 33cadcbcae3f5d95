// Compares recipes on one test split: the trials to run, what each leaves, and what they add up to.
import { csvHeader, csvRow } from '../corpus/write.ts';
import { f1Of, meanOf, pairedBootstrap, spreadOf, tally } from '../evaluate/bootstrap.ts';
import { jsonFile } from '../model-files/file-reading.ts';
import type { ComparisonRow, Tally, Trial } from '../recipe/comparison.ts';
import type { Document } from '../recipe/document.ts';
import type { ModelFolder } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { Engine } from './engine.ts';
import { openPredictor } from './predictor.ts';
import { metricsOf } from './run-recipe.ts';
import { splitsDigest } from './stage-keys.ts';

/** Only the last stage's seed varies, so that all share the split and the adaptation. */
export const seedRecipes = (recipe: Recipe, seeds: number): Recipe[] =>
  Array.from({ length: seeds }, (_, index) => {
    const last = recipe.stages.at(-1)!;
    const seed = ((last.seed ?? recipe.seed) + index) >>> 0;
    return { ...recipe, stages: recipe.stages.with(-1, { ...last, seed }) };
  });

export const testDigest = (test: Document[]): Promise<string> =>
  splitsDigest({ train: [], dev: [], test });

export async function checkComparable(
  entries: { name: string; recipe: Recipe; test: Document[] }[],
): Promise<void> {
  const digests = new Set<string>();
  for (const { name, recipe, test } of entries) {
    if (recipe.stages.at(-1)!.objective !== 'ner') refuse({ code: 'not-ner-recipe', name });
    if (test.every(({ spans }) => spans.length === 0)) refuse({ code: 'no-test-entities', name });
    digests.add(await testDigest(test));
    if (digests.size > 1) refuse({ code: 'other-test-split', name, first: entries[0].name });
  }
}

export async function scoreTrial(
  engine: Engine,
  folder: ModelFolder,
  test: Document[],
  signal: AbortSignal,
): Promise<Trial> {
  const tallies: Tally[] = [];
  const predictor = await openPredictor(engine, folder);
  try {
    for await (const spans of predictor.predict(
      test.map(({ text }) => text),
      signal,
    ))
      tallies.push(tally(test[tallies.length].spans, spans));
  } finally {
    predictor.dispose();
  }
  const metrics = await metricsOf(folder);
  return {
    tallies,
    curve: metrics.epochs.map(({ step, f1 = 0 }) => [step, f1]),
    seconds: [...metrics.earlier_stages, metrics].reduce((sum, { seconds }) => sum + seconds, 0),
    bytes: folder.get('model.safetensors')!.size,
  };
}

/** The first entry is the baseline. Entries without a finished trial are left out. */
export function summarise(entries: { name: string; trials: Trial[] }[]): ComparisonRow[] {
  const talliesOf = (trials: Trial[]): Tally[][] => trials.map(({ tallies }) => tallies);
  const begun = entries.filter(({ trials }) => trials.length > 0);
  return begun.map(({ name, trials }, index) => {
    const seeds = trials.map(({ tallies }) => f1Of(tallies));
    return {
      name,
      f1: { mean: meanOf(seeds), spread: spreadOf(seeds), seeds },
      difference:
        index > 0 ? pairedBootstrap(talliesOf(begun[0].trials), talliesOf(trials)) : undefined,
      seconds: meanOf(trials.map(({ seconds }) => seconds)),
      bytes: trials[0].bytes,
      curves: trials.map(({ curve }) => curve),
    };
  });
}

export function comparisonFiles(rows: ComparisonRow[]): Map<string, Blob> {
  const header = 'recipe f1 spread seeds change low high verdict seconds bytes'.split(' ');
  const lines = rows.map(({ name, f1, difference: change, seconds, bytes }) =>
    csvRow([
      ...[name, f1.mean, f1.spread, f1.seeds.length],
      ...[change?.mean, change?.low, change?.high, change?.verdict, seconds, bytes],
    ]),
  );
  return new Map([
    ['comparison.json', jsonFile({ version: 1, rows })],
    ['comparison.csv', new Blob([csvHeader(...header), ...lines])],
  ]);
}
