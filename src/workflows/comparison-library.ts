// The page's stored comparisons. A trial's scores stay even if its run is deleted.
import type { Comparison, ComparisonDraft, ComparisonRow } from '../recipe/comparison.ts';
import type { Document } from '../recipe/document.ts';
import type { RunPlan } from '../recipe/library.ts';
import { refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { readRecord, recordKeys, writeRecord } from '../store/records.ts';
import { checkComparable, scoreTrial, seedRecipes, summarise, testDigest } from './compare.ts';
import { loadSplits } from './corpus-library.ts';
import type { Engine } from './engine.ts';
import { readModel, runModelKey } from './model-library.ts';

export const COMPARISONS = 'comparisons/';

const testOf = async (store: KeyValueStore, { corpusIds, recipe }: RunPlan): Promise<Document[]> =>
  (await loadSplits(store, corpusIds.at(-1)!, recipe.seed)).test;

export const readComparison = async (store: KeyValueStore, id: string): Promise<Comparison> =>
  (await readRecord<Comparison>(store, COMPARISONS + id)) ?? refuse({ code: 'comparison-deleted' });

/** Newest first. */
export async function listComparisons(store: KeyValueStore): Promise<Comparison[]> {
  const keys = await recordKeys(store, COMPARISONS);
  const stored = await Promise.all(keys.map((key) => readRecord<Comparison>(store, key)));
  return stored.filter((comparison) => !!comparison).sort((a, b) => b.created - a.created);
}

/** The plans share their last corpus and their seed. */
export async function createComparison(
  store: KeyValueStore,
  { id, name, entries, seeds }: ComparisonDraft,
): Promise<void> {
  const test = await testOf(store, entries[0].plan);
  await checkComparable([{ name, recipe: entries[0].plan.recipe, test }]);
  const comparison: Comparison = {
    ...{ id, name, created: Date.now(), testDigest: await testDigest(test) },
    entries: entries.map(({ name: own, plan }, entry) => ({
      name: own,
      runs: seedRecipes(plan.recipe, seeds).map((recipe, seed) => ({
        id: `${id}-${entry}-${seed}`,
        plan: { ...plan, recipe, name: `${name} · ${own} · #${seed + 1}` },
      })),
    })),
  };
  await writeRecord(store, COMPARISONS + id, comparison);
}

/** Adds a finished run's scores to its comparison. */
export async function recordTrial(
  store: KeyValueStore,
  engine: Engine,
  { id, runId }: { id: string; runId: string },
  signal: AbortSignal,
): Promise<void> {
  const comparison = await readComparison(store, id);
  const run = comparison.entries.flatMap(({ runs }) => runs).find((each) => each.id === runId)!;
  const test = await testOf(store, run.plan);
  if ((await testDigest(test)) !== comparison.testDigest)
    refuse({ code: 'comparison-data-changed' });
  const folder = await readModel(store, runModelKey(runId, run.plan.recipe.stages.length - 1));
  run.trial = await scoreTrial(engine, folder, test, signal);
  await writeRecord(store, COMPARISONS + id, comparison);
}

export const comparisonRows = ({ entries }: Comparison): ComparisonRow[] =>
  summarise(
    entries.map(({ name, runs }) => ({ name, trials: runs.flatMap(({ trial }) => trial ?? []) })),
  );
