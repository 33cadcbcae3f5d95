// The worker behind the model, train, try and download screens.
import { zipFolder } from '../src/model-files/archive.ts';
import type { DownloadProgress, HubChoice } from '../src/model-files/hub.ts';
import type { InputFile } from '../src/recipe/corpus.ts';
import type { ScoredSpan } from '../src/recipe/document.ts';
import type { Run, RunPlan, StoredModel } from '../src/recipe/library.ts';
import { runBenchmark } from '../src/workflows/benchmark.ts';
import { catalogueSpeeds } from '../src/workflows/catalogue-speeds.ts';
import * as models from '../src/workflows/model-library.ts';
import { modelLoader } from '../src/workflows/model-loader.ts';
import * as runs from '../src/workflows/run-library.ts';
import { estimateRecipe, runRecipe } from '../src/workflows/run-recipe.ts';
import { adaptationMethods } from './adaptation-methods.ts';
import { exposeMethods, type Call } from './boundary.ts';
import { EngineQueue } from './engine-queue.ts';
import { indexedDbStore } from './indexed-db.ts';
import { lockedRuns, withRunLock } from './locks.ts';
import { reviewGpuMethods } from './review-gpu.ts';

export type TrainingEvent = { run: Run } | { unsavedZip: Blob };
type Trial = { model: StoredModel; text: string };

const MASK_FILLINGS = 5;
const store = indexedDbStore();
const queue = new EngineQueue(store);

const methods = {
  ...adaptationMethods(store, queue),
  ...reviewGpuMethods(store, queue),

  async describeEngine() {
    const engine = await queue.engine();
    return { device: engine.device, notice: engine.notice, speeds: catalogueSpeeds(engine) };
  },

  listLibrary: async () => ({
    runs: await runs.listRuns(store, await lockedRuns()),
    models: await models.listModels(store),
  }),
  downloadModel: (choice: HubChoice, { emit, signal }: Call<DownloadProgress>) =>
    models.fetchModel(store, choice, emit, signal),
  importModel: (files: InputFile[]) => models.importModel(store, files),
  zipModel: async (key: string) => zipFolder(await models.readModel(store, key)),
  deleteModel: (key: string) => runs.deleteModel(store, key),
  deleteRun: (id: string) => withRunLock(id, () => runs.deleteRun(store, id)),

  estimate: (plan: RunPlan, { emit, signal }: Call<void>) =>
    queue.withEngine(signal, async (engine) =>
      estimateRecipe(plan.recipe, { engine, ...(await runs.planInputs(store, plan)) }, () =>
        emit().then(() => signal.throwIfAborted()),
      ),
    ),

  /** Starts the plan as a new run, or without one continues the run with that id. */
  train: ({ id, plan }: { id: string; plan?: RunPlan }, { emit, signal }: Call<TrainingEvent>) =>
    withRunLock(id, () =>
      queue.withEngine(signal, async (engine) => {
        const run = plan ? runs.newRun(plan, id) : await runs.readRun(store, id);
        // Another tab may have finished it since this one last looked.
        if (run.status === 'finished') return;
        const inputs = await runs.planInputs(store, run);
        const checkpoints = runs.runCheckpoints(store, id);
        const events = runRecipe(
          run.recipe,
          {
            engine,
            ...inputs,
            checkpoints,
            resume: !plan,
            loadModel: modelLoader(store, signal),
            findStage: (key) => runs.findStage(store, key),
          },
          signal,
        );
        const example = runs.exampleText(inputs.splits);
        await runs.recordRun(store, { ...run, device: engine.device, example }, events, {
          show: (run) => emit({ run }),
          rescue: async (folder) => emit({ unsavedZip: await zipFolder(folder) }),
        });
      }),
    ),

  findEntities: ({ model, text }: Trial, { signal }: Call) =>
    queue.withPredictor(signal, model, async (predictor) => {
      const spans: ScoredSpan[] = [];
      for await (const found of predictor.predict([text])) spans.push(...found);
      return spans;
    }),
  fillMask: ({ model, text }: Trial, { signal }: Call) =>
    queue.withPredictor(signal, model, (predictor) => predictor.fillMask(text, MASK_FILLINGS)),

  benchmark: (_: undefined, { signal }: Call) =>
    queue.withEngine(signal, (engine) => runBenchmark(engine, signal)),
};

export type GpuApi = typeof methods;
exposeMethods(methods);
