// The worker behind the download screen. It needs no GPU, so it never waits for a run.
import { zipFolder } from '../src/model-files/archive.ts';
import { openModel } from '../src/model-files/open.ts';
import type { RunPlan } from '../src/recipe/library.ts';
import type { ExportFormat, OnnxScores } from '../src/recipe/model-export.ts';
import { shuffled } from '../src/recipe/random.ts';
import { loadSplits } from '../src/workflows/corpus-library.ts';
import { exportForCluster } from '../src/workflows/export-cluster.ts';
import { scoreRunner } from '../src/workflows/export-scores.ts';
import { exportModel } from '../src/workflows/export.ts';
import { readModel, runModelKey } from '../src/workflows/model-library.ts';
import { readRun } from '../src/workflows/run-library.ts';
import { exposeMethods, type Call } from './boundary.ts';
import { indexedDbStore } from './indexed-db.ts';

/** A stored model, and the id of the run that made it. */
type Made = { key: string; run: string };

/** One thread of WebAssembly takes minutes over more. */
const MOST_SCORED = 300;
const store = indexedDbStore();

/** The run's plan from the model's own stage onwards. */
async function planFrom({ key, run: id }: Made): Promise<Pick<RunPlan, 'recipe' | 'corpusIds'>> {
  const { recipe, corpusIds } = await readRun(store, id);
  const stage = recipe.stages.findIndex((_, stage) => runModelKey(id, stage) === key);
  return {
    recipe: { ...recipe, stages: recipe.stages.slice(stage) },
    corpusIds: corpusIds.slice(stage),
  };
}

const methods = {
  zipModel: async ({ key, format }: { key: string; format: ExportFormat }) =>
    zipFolder(await exportModel(await readModel(store, key), format)),

  async zipForCluster(made: Made) {
    const { recipe, corpusIds } = await planFrom(made);
    const splits = await Promise.all(corpusIds.map((id) => loadSplits(store, id, recipe.seed)));
    return zipFolder(await exportForCluster(await readModel(store, made.key), recipe, splits));
  },

  /** Emits the share of the work that is done. */
  async scoreOnnx(made: Made, { emit, signal }: Call<number>): Promise<OnnxScores> {
    const { recipe, corpusIds } = await planFrom(made);
    const { dev, test, train } = await loadSplits(store, corpusIds[0], recipe.seed);
    const split = [dev, test].find(({ length }) => length > 0) ?? train;
    const documents = shuffled(split, recipe.seed).slice(0, MOST_SCORED);
    const folder = await readModel(store, made.key);
    const [model, onnx] = [await openModel(folder), await exportModel(folder, 'onnx')];
    const { withOnnx } = await import('./export-runtime.ts');
    let windows = 0;
    const score = (dtype: 'fp32' | 'q8'): Promise<number> =>
      withOnnx(onnx, dtype, (run) =>
        scoreRunner(model, documents, async (ids) => {
          await emit(Math.min(1, windows++ / (2 * documents.length)));
          signal.throwIfAborted();
          return run(ids);
        }),
      );
    return { documents: documents.length, f32: await score('fp32'), int8: await score('q8') };
  },
};

export type ExportApi = typeof methods;
exposeMethods(methods);
