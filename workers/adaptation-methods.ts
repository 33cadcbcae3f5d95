// The GPU worker's methods for advice and comparisons.
import type { Advice } from '../src/recipe/adaptation.ts';
import type { Comparison, ComparisonDraft, ComparisonRow } from '../src/recipe/comparison.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import { advise } from '../src/workflows/advice.ts';
import { comparisonFiles } from '../src/workflows/compare.ts';
import * as comparisons from '../src/workflows/comparison-library.ts';
import { loadSplits } from '../src/workflows/corpus-library.ts';
import { readModel } from '../src/workflows/model-library.ts';
import { deleteRun, listRuns } from '../src/workflows/run-library.ts';
import type { Call } from './boundary.ts';
import type { EngineQueue } from './engine-queue.ts';
import { withRunLock } from './locks.ts';

export type AdaptationMethods = {
  advise(asked: { corpusIds: string[]; modelKey?: string }, call: Call): Promise<Advice>;
  listComparisons(): Promise<Comparison[]>;
  createComparison(draft: ComparisonDraft): Promise<void>;
  comparisonRows(id: string): Promise<ComparisonRow[]>;
  comparisonFiles(rows: ComparisonRow[]): Map<string, Blob>;
  recordTrial(trial: { id: string; runId: string }, call: Call): Promise<void>;
  deleteComparison(id: string): Promise<void>;
};

export const adaptationMethods = (store: KeyValueStore, queue: EngineQueue): AdaptationMethods => ({
  advise: ({ corpusIds, modelKey }, { signal }) =>
    queue.withEngine(signal, async (engine) =>
      advise(
        corpusIds.map((id) => async () => Object.values(await loadSplits(store, id, 0)).flat()),
        modelKey ? { engine, folder: await readModel(store, modelKey) } : undefined,
        signal,
      ),
    ),

  listComparisons: () => comparisons.listComparisons(store),
  createComparison: (draft) => comparisons.createComparison(store, draft),
  comparisonRows: async (id) =>
    comparisons.comparisonRows(await comparisons.readComparison(store, id)),
  comparisonFiles,

  recordTrial: (trial, { signal }) =>
    withRunLock(trial.id, () =>
      queue.withEngine(signal, (engine) => comparisons.recordTrial(store, engine, trial, signal)),
    ),

  /** With its runs. The newest go first, since they borrow from the others. */
  deleteComparison: (id) =>
    withRunLock(id, async () => {
      for (const run of await listRuns(store, []))
        if (run.id.startsWith(`${id}-`)) await withRunLock(run.id, () => deleteRun(store, run.id));
      await store.delete(comparisons.COMPARISONS + id);
    }),
});
