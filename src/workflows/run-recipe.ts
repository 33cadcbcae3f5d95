// Runs a recipe's stages in turn, each on the model that the one before it made.
import { finish, type Work } from '../corpus/work.ts';
import { modelCard } from '../model-files/card.ts';
import { jsonFile } from '../model-files/file-reading.ts';
import { withGenerator } from '../model-files/generator.ts';
import { openModel, type Model } from '../model-files/open.ts';
import { scratchModel } from '../model-files/scratch.ts';
import type { Splits } from '../recipe/document.ts';
import type {
  Activity,
  Estimate,
  Metrics,
  ModelFolder,
  RunEvent,
  StageMetrics,
} from '../recipe/events.ts';
import type { Recipe, StageSettings } from '../recipe/recipe.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { Checkpoints } from '../train/checkpoint.ts';
import type { StageResult } from '../train/loop.ts';
import { estimate, planStage } from '../train/plan.ts';
import { trainStage } from '../train/stage.ts';
import type { Engine } from './engine.ts';
import {
  claimCheckpoints,
  forgetStagesAfter,
  holdsUnpooledRun,
  isPaired,
  stageStore,
} from './run-identity.ts';
import { prepareStages, unpooledStages, type StageData } from './run-splits.ts';
import { stageKeys, startDigest } from './stage-keys.ts';
import { findsSibling, loadingOnce, stageModel, type LoadModel } from './stage-model.ts';

export interface RunInputs {
  engine: Engine;
  model: ModelFolder | 'scratch';
  /** One for each stage. */
  splits: Splits[];
  /** This run's alone. The caller empties it once it has stored a finished model. */
  checkpoints: KeyValueStore;
  resume: boolean;
  /** The model of an earlier run's `stage-model` event with this key, if it is still kept. */
  findStage?(key: string): Promise<ModelFolder | undefined>;
  /** Gets ELECTRA's generator. */
  loadModel?: LoadModel;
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
  pause?: () => Promise<void>,
): Promise<(Estimate & Pick<StageData, 'notices'>)[]> {
  const prepared = await finish(prepareStages(recipe, inputs.splits), pause);
  const samples = prepared.map(({ splits: { train, dev, test } }) => {
    const stride = Math.ceil(train.length / SAMPLE_DOCUMENTS);
    const isTaken = (_: unknown, index: number): boolean => index % stride === 0;
    return { train: train.filter(isTaken), dev: dev.filter(isTaken), test: test.filter(isTaken) };
  });
  const model = await baseModel(inputs.model, samples);
  const estimates = [];
  for (const [index, stage] of recipe.stages.entries()) {
    const { splits, notices } = prepared[index];
    const share = samples[index].train.length / splits.train.length;
    const start = stage.objective === 'mlm' ? withGenerator(model) : model;
    const plan = await finish(planStage(start, stage, samples[index], recipe.seed, share));
    estimates.push({ ...estimate(plan, inputs.engine.flopsPerSecond), notices });
  }
  return estimates;
}

function* reported<Result>(
  activity: Activity,
  work: Generator<Work, Result>,
  signal: AbortSignal,
): Generator<RunEvent, Result> {
  for (;;) {
    signal.throwIfAborted();
    const next = work.next();
    if (next.done) return next.value;
    yield { type: 'activity', activity, ...next.value };
  }
}

export const metricsOf = async (folder: ModelFolder): Promise<Metrics> =>
  JSON.parse(await folder.get('metrics.json')!.text());

async function* reuseStage(
  stage: number,
  folder: ModelFolder,
): AsyncGenerator<RunEvent, StageResult> {
  const { version, device, earlier_stages, ...metrics } = await metricsOf(folder);
  const settings: StageSettings = JSON.parse(await folder.get('recipe.json')!.text()).stages[stage];
  const { objective, steps } = metrics;
  yield { type: 'notice', problem: { code: 'stage-reused', stage: stage + 1 } };
  const estimate = { settings, steps, seconds: 0, gpuBytes: 0 };
  yield { type: 'stage', stage, objective, estimate, resumedAt: steps };
  return { stopped: false, folder, metrics, settings };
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
  const { engine, checkpoints, resume } = inputs;
  const prepared =
    resume && (await holdsUnpooledRun(checkpoints))
      ? unpooledStages(recipe, inputs.splits)
      : yield* reported('selecting', prepareStages(recipe, inputs.splits), signal);
  const splits = prepared.map((stage) => stage.splits);
  let model = await baseModel(inputs.model, splits);
  await claimCheckpoints(checkpoints, resume, recipe, model, splits);
  for (const problem of model.notices) yield { type: 'notice', problem };

  const last = splits.length - 1;
  const loadModel = inputs.loadModel && loadingOnce(inputs.loadModel);
  const seekSibling = () => findsSibling(model, recipe, loadModel);
  const start = last > 0 && [
    await startDigest(recipe, { ...inputs, loadModel }),
    inputs.model === 'scratch' && model.tokenizerDefinition,
    model.defaults,
    // A stage that made do with a new generator must not stand in once the real one is there.
    ...((await isPaired(checkpoints, seekSibling)) ? ['paired'] : []),
  ];
  const keys = await stageKeys(recipe, start, splits.slice(0, last));

  async function* train(
    stage: number,
    store: KeyValueStore,
  ): AsyncGenerator<RunEvent, StageResult> {
    const { seed = recipe.seed } = recipe.stages[stage];
    const own = new Checkpoints(store);
    const ready = yield* stageModel(model, recipe, stage, own, loadModel);
    const planning = planStage(ready, recipe.stages[stage], splits[stage], seed);
    const plan = yield* reported('tokenizing', planning, signal);
    for (const problem of plan.notices) yield { type: 'notice', problem };
    return yield* trainStage(plan, {
      stage,
      estimate: estimate(plan, engine.flopsPerSecond),
      checkpoints: own,
      runtimeFor: engine.runtimeFor,
      signal,
    });
  }

  const settled: Recipe = { ...recipe, stages: [] };
  const earlier: StageMetrics[] = [];
  for (const [stage, { notices }] of prepared.entries()) {
    for (const problem of notices) yield { type: 'notice', problem };
    const store = stageStore(checkpoints, stage);
    const isNew = (await store.keys('')).length === 0;
    const found = isNew && stage < last ? await inputs.findStage?.(keys[stage]) : undefined;
    // Later checkpoints grew from a reused model that has since been deleted.
    if (isNew && !found) await forgetStagesAfter(checkpoints, stage, last);
    const result = yield* found ? reuseStage(stage, found) : train(stage, store);
    const asked = recipe.stages[stage];
    settled.stages.push({ ...asked, ...result.settings, data: asked.data });

    const metrics: Metrics = {
      version: 1,
      ...result.metrics,
      device: engine.device.name,
      earlier_stages: [...earlier],
    };
    const folder: ModelFolder = new Map([
      ...result.folder,
      ['metrics.json', jsonFile(metrics)],
      ['recipe.json', jsonFile(settled)],
      ['README.md', modelCard(model, settled, splits, metrics)],
    ]);
    if (result.stopped || stage === last) {
      yield { type: 'finished', stopped: result.stopped, folder, metrics };
      return;
    }
    yield { type: 'stage-model', stage, folder, metrics, key: keys[stage], reused: !!found };
    earlier.push(result.metrics);
    model = await openModel(result.folder);
  }
}
