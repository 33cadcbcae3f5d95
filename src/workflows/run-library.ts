// The page's stored runs: each is a record of its progress, its checkpoints and its models.
import type { Splits } from '../recipe/document.ts';
import type { ModelFolder, RunEvent } from '../recipe/events.ts';
import type { Run, RunPlan } from '../recipe/library.ts';
import { refuse, toProblem } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { prefixedStore } from '../store/prefixed.ts';
import { deleteBundle, readRecord, recordKeys, writeRecord } from '../store/records.ts';
import { loadSplits } from './corpus-library.ts';
import { listModels, readModel, runModelKey, storeModel } from './model-library.ts';

const RUNS = 'runs/';
const EXAMPLE_LENGTH = 160;
/** Steps can come faster than anyone can read, and than a disk should be written. */
const SHOW_EVERY_MS = 250;
const SAVE_EVERY_MS = 3000;

export const runCheckpoints = (store: KeyValueStore, id: string): KeyValueStore =>
  prefixedStore(store, `checkpoints/${id}/`);

export function newRun(plan: RunPlan, id: string): Run {
  return { ...plan, id, created: Date.now(), status: 'running', stages: [], stage: 0, notices: [] };
}

export async function planInputs(
  store: KeyValueStore,
  { modelKey, corpusIds, recipe }: RunPlan,
): Promise<{ model: ModelFolder | 'scratch'; splits: Splits[] }> {
  return {
    model: modelKey ? await readModel(store, modelKey) : 'scratch',
    splits: await Promise.all(corpusIds.map((id) => loadSplits(store, id, recipe.seed))),
  };
}

const stageModelKey = async (store: KeyValueStore, stageKey: string): Promise<string | undefined> =>
  (await listModels(store)).find((model) => model.stageKey === stageKey)?.key;

/** A finished stage lasts as long as the run that trained it, so no weights are kept for reuse alone. */
export async function findStage(
  store: KeyValueStore,
  stageKey: string,
): Promise<ModelFolder | undefined> {
  const key = await stageModelKey(store, stageKey);
  return key === undefined ? undefined : readModel(store, key);
}

/** Of the last stage's short texts, the one with most entities; unseen in training if possible. */
export function exampleText(splits: Splits[]): string | undefined {
  const { dev, train } = splits[splits.length - 1];
  return (dev.length > 0 ? dev : train)
    .filter(({ text }) => text.length <= EXAMPLE_LENGTH)
    .sort((a, b) => b.spans.length - a.spans.length)[0]?.text;
}

export async function readRun(store: KeyValueStore, id: string): Promise<Run> {
  return (await readRecord<Run>(store, RUNS + id)) ?? refuse({ code: 'deleted', what: 'run' });
}

/** Newest first. `active` are the ids of the runs that some tab is training now. */
export async function listRuns(store: KeyValueStore, active: string[]): Promise<Run[]> {
  const keys = await recordKeys(store, RUNS);
  const runs = await Promise.all(keys.map((key) => readRecord<Run>(store, key)));
  return runs
    .filter((run) => run !== undefined)
    .map((run): Run => {
      if (run.status !== 'running' || active.includes(run.id)) return run;
      return { ...run, status: 'interrupted' };
    })
    .sort((a, b) => b.created - a.created);
}

async function deleteCheckpoints(store: KeyValueStore, id: string): Promise<void> {
  const checkpoints = runCheckpoints(store, id);
  for (const key of await checkpoints.keys('')) await checkpoints.delete(key);
}

/** Refuses if an unfinished run could not continue without the model. */
async function checkUnused(store: KeyValueStore, key: string): Promise<void> {
  const runs = await listRuns(store, []);
  const user = runs.find(
    ({ status, modelKey, borrowed = [] }) =>
      status !== 'finished' && [modelKey, ...borrowed].includes(key),
  );
  if (user) refuse({ code: 'model-in-use', run: user.name });
}

export async function deleteModel(store: KeyValueStore, key: string): Promise<void> {
  await checkUnused(store, key);
  await deleteBundle(store, key);
}

export async function deleteRun(store: KeyValueStore, id: string): Promise<void> {
  const { recipe } = await readRun(store, id);
  for (const stage of recipe.stages.keys()) await checkUnused(store, runModelKey(id, stage));
  for (const stage of recipe.stages.keys()) await deleteBundle(store, runModelKey(id, stage));
  await deleteCheckpoints(store, id);
  await store.delete(RUNS + id);
}

function applyEvent(run: Run, event: RunEvent): void {
  if (event.type === 'activity') {
    const { type, ...activity } = event;
    run.activity = activity;
  } else if (event.type === 'notice') {
    // A continued run gives its notices again.
    const known = run.notices.map((notice) => JSON.stringify(notice));
    if (!known.includes(JSON.stringify(event.problem))) run.notices.push(event.problem);
  } else if (event.type === 'stage') {
    // Whatever came after the checkpoint is about to be done again.
    const earlier = run.stages.at(event.stage);
    run.stage = event.stage;
    run.stages[event.stage] = {
      steps: event.estimate.steps,
      losses: earlier?.losses.slice(0, event.resumedAt) ?? [],
      evaluations: earlier?.evaluations.filter(({ step }) => step <= event.resumedAt) ?? [],
      tokensPerSecond: earlier?.tokensPerSecond ?? 0,
      secondsLeft: event.estimate.seconds,
    };
  } else if (event.type === 'step') {
    const { steps, tokensPerSecond, secondsLeft } = event;
    Object.assign(run.stages[event.stage], { steps, tokensPerSecond, secondsLeft });
    run.stages[event.stage].losses[event.step - 1] = event.loss;
    run.activity = undefined;
  } else if (event.type === 'evaluation' && event.split === 'dev') {
    const stage = run.stages[event.stage];
    const before = stage.evaluations.filter(({ step }) => step < event.step);
    stage.evaluations = [...before, { step: event.step, scores: event.scores }];
  } else if (event.type === 'stage-model' || event.type === 'finished') {
    const { losses, dev, test, epochs, tokens_per_second: tokensPerSecond } = event.metrics;
    const evaluations = epochs.map(({ step, ...scores }) => ({ step, scores }));
    Object.assign(run.stages[run.stage], { losses, dev, test, evaluations, tokensPerSecond });
  }
}

export interface RunWatcher {
  show(run: Run): Promise<void>;
  /** Gets a trained model that could not be stored, so that it need not be lost. */
  rescue(folder: ModelFolder): Promise<void>;
}

/** Follows a run's events to their end, keeping its record and its models in the store. */
export async function recordRun(
  store: KeyValueStore,
  run: Run,
  events: AsyncIterable<RunEvent>,
  watcher: RunWatcher,
): Promise<void> {
  const save = (): Promise<void> => writeRecord(store, RUNS + run.id, run);
  let [shownAt, savedAt] = [0, 0];

  async function keepModel(folder: ModelFolder, stageKey?: string): Promise<void> {
    const { objective } = run.recipe.stages[run.stage];
    const details = { name: run.name, origin: 'run', run: run.id, objective, stageKey } as const;
    try {
      await storeModel(store, runModelKey(run.id, run.stage), details, folder);
    } catch (error) {
      await watcher.rescue(folder);
      throw error;
    }
  }

  async function borrowModel(stageKey: string): Promise<void> {
    const key = await stageModelKey(store, stageKey);
    // A run whose checkpoints were deleted finds its own model.
    if (key && key !== runModelKey(run.id, run.stage))
      run.borrowed = [...new Set(run.borrowed).add(key)];
  }

  async function follow(event: RunEvent): Promise<void> {
    // The step that ends an activity is shown at once, or the activity would seem to go on.
    const frequent =
      (event.type === 'step' && !run.activity) || (event.type === 'activity' && !!event.done);
    applyEvent(run, event);
    if (event.type === 'stage-model') {
      await (event.reused ? borrowModel(event.key) : keepModel(event.folder, event.key));
    } else if (event.type === 'finished') {
      await keepModel(event.folder);
      run.status = event.stopped ? 'stopped' : 'finished';
    }
    const now = Date.now();
    if (!frequent || now - savedAt >= SAVE_EVERY_MS) {
      savedAt = now;
      // A disk too full for the record must not end the run.
      await save().catch((error) => {
        if (toProblem(error).code !== 'disk-full' || event.type === 'finished') throw error;
      });
    }
    if (!frequent || now - shownAt >= SHOW_EVERY_MS) {
      shownAt = now;
      await watcher.show(run);
    }
    if (event.type === 'finished' && !event.stopped) await deleteCheckpoints(store, run.id);
  }

  async function enter(status: Run['status']): Promise<void> {
    Object.assign(run, { status, activity: undefined });
    await save();
    await watcher.show(run);
  }

  // A continued run replaces the model that it stopped with, unless that stage had finished.
  const stage = run.stages.at(run.stage);
  if (!stage || stage.losses.length < stage.steps)
    await checkUnused(store, runModelKey(run.id, run.stage));
  await enter('running');
  try {
    for await (const event of events) await follow(event);
  } catch (error) {
    if ((error as Error).name === 'AbortError') await enter('stopped');
    throw error;
  }
}
