// Runs a recipe's stages in turn, each on the model that the one before it made.
import { modelCard } from '../model-files/card.ts';
import { jsonFile } from '../model-files/file-reading.ts';
import { openModel, type Model } from '../model-files/open.ts';
import { scratchModel } from '../model-files/scratch.ts';
import type { Splits } from '../recipe/document.ts';
import type { Estimate, Metrics, ModelFolder, RunEvent, StageMetrics } from '../recipe/events.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { prefixedStore } from '../store/prefixed.ts';
import { Checkpoints } from '../train/checkpoint.ts';
import { trainStage } from '../train/loop.ts';
import { estimate, planStage, type Plan } from '../train/plan.ts';
import type { Engine } from './engine.ts';
import { claimCheckpoints } from './run-identity.ts';
import { guardSplits } from './run-splits.ts';

export interface RunInputs {
  engine: Engine;
  model: ModelFolder | 'scratch';
  /** One for each stage. */
  splits: Splits[];
  /** This run's alone. The caller empties it once it has stored a finished model. */
  checkpoints: KeyValueStore;
  resume: boolean;
}

/** An estimate tokenizes about this many documents. */
const SAMPLE_DOCUMENTS = 2000;

/** Stages often share a corpus, whose words must still count only once towards a new vocabulary. */
const baseModel = (model: RunInputs['model'], splits: Splits[]): Promise<Model> =>
  model === 'scratch'
    ? scratchModel([...new Set(splits.flatMap(({ train }) => train.map(({ text }) => text)))])
    : openModel(model);

/** Estimates each stage from a sample of its corpus, and refuses what a run would refuse. */
export async function estimateRecipe(
  recipe: Recipe,
  inputs: Pick<RunInputs, 'engine' | 'model' | 'splits'>,
): Promise<Estimate[]> {
  const samples = guardSplits(recipe, inputs.splits).map(({ splits: { train, dev } }) => {
    const stride = Math.ceil(train.length / SAMPLE_DOCUMENTS);
    const sampled = train.filter((_, index) => index % stride === 0);
    const splits = {
      train: sampled,
      dev: dev.filter((_, index) => index % stride === 0),
      test: [],
    };
    return { splits, share: sampled.length / train.length };
  });
  const model = await baseModel(
    inputs.model,
    samples.map(({ splits }) => splits),
  );
  return samples.map(({ splits, share }, stage) => {
    const planning = planStage(model, recipe.stages[stage], splits, recipe.seed, share);
    for (;;) {
      const next = planning.next();
      if (next.done) return estimate(next.value, inputs.engine.flopsPerSecond);
    }
  });
}

function* reported(
  planning: ReturnType<typeof planStage>,
  signal: AbortSignal,
): Generator<RunEvent, Plan> {
  for (;;) {
    signal.throwIfAborted();
    const next = planning.next();
    if (next.done) return next.value;
    yield { type: 'activity', activity: 'tokenizing', ...next.value };
  }
}

/**
 * Aborting stops the run. Once a stage has taken a step, that saves a checkpoint and ends with the
 * best model so far; before then there is nothing new to give, and the signal's reason is thrown.
 */
export async function* runRecipe(
  recipe: Recipe,
  inputs: RunInputs,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  const { engine } = inputs;
  const guarded = guardSplits(recipe, inputs.splits);
  const splits = guarded.map((stage) => stage.splits);
  let model = await baseModel(inputs.model, splits);
  await claimCheckpoints(inputs.checkpoints, inputs.resume, recipe, model, splits);
  for (const problem of model.notices) yield { type: 'notice', problem };

  const settled = { ...recipe, stages: [...recipe.stages] };
  const earlier: StageMetrics[] = [];
  for (const [stage, { notices }] of guarded.entries()) {
    const plan = yield* reported(
      planStage(model, recipe.stages[stage], splits[stage], recipe.seed),
      signal,
    );
    for (const problem of [...notices, ...plan.notices]) yield { type: 'notice', problem };
    settled.stages[stage] = plan.settings;
    const result = yield* trainStage(plan, {
      stage,
      estimate: estimate(plan, engine.flopsPerSecond),
      checkpoints: new Checkpoints(prefixedStore(inputs.checkpoints, `stage-${stage}/`)),
      runtimeFor: engine.runtimeFor,
      signal,
    });

    const metrics: Metrics = {
      version: 1,
      ...result.metrics,
      device: engine.device.name,
      earlier_stages: [...earlier],
    };
    const done = { ...settled, stages: settled.stages.slice(0, stage + 1) };
    const folder: ModelFolder = new Map([
      ...result.folder,
      ['metrics.json', jsonFile(metrics)],
      ['recipe.json', jsonFile(done)],
      ['README.md', modelCard(model, done, splits, metrics)],
    ]);
    if (result.stopped || stage === guarded.length - 1) {
      yield { type: 'finished', stopped: result.stopped, folder, metrics };
      return;
    }
    yield { type: 'stage-model', stage, folder, metrics };
    earlier.push(result.metrics);
    model = await openModel(result.folder);
  }
}
