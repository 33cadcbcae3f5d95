import { expect, test } from 'vitest';
import { refuse } from '../recipe/problem.ts';
import { parseRecipe } from '../recipe/recipe.ts';
import { memoryStore } from '../store/memory.ts';
import { listModels, readModel, runModelKey, storeModel } from './model-library.ts';
import {
  deleteModel,
  deleteRun,
  findStage,
  listRuns,
  newRun,
  readRun,
  recordRun,
  runCheckpoints,
} from './run-library.ts';

const stages = ['mlm', 'ner'].map((objective) => ({ objective, data: { train: [] } }));
const recipe = parseRecipe({ model: { source: 'scratch' }, stages });
const plan = { name: 'news', recipe, corpusIds: [] };
const folder = (weights) => new Map([['model.safetensors', new Blob([weights])]]);

const begin = (stage, resumedAt = 0) => ({
  type: 'stage',
  stage,
  resumedAt,
  estimate: { steps: 4 },
});
const step = (stage, step, loss) => ({ type: 'step', stage, step, steps: 4, loss });
const score = (stage, step) => ({ type: 'evaluation', stage, step, split: 'dev', scores: {} });
const end = (type, weights, more) => ({
  type,
  folder: folder(weights),
  metrics: { losses: [], epochs: [] },
  ...more,
});
const notice = { type: 'notice', problem: { code: 'lower-casing' } };

const record = (store, run, events, rescue) =>
  recordRun(store, run, events, { show: async () => {}, rescue });
const weightsOf = async (store, stage) =>
  (await readModel(store, runModelKey('a', stage))).get('model.safetensors').text();

test('an interrupted run continues its curves from the checkpoint', async () => {
  const store = memoryStore();
  const first = [step(1, 1, 9), step(1, 2, 8), score(1, 2), step(1, 3, 7), score(1, 3)];
  const adapted = end('stage-model', 'adapted');
  await record(store, newRun(plan, 'a'), [notice, begin(0), adapted, begin(1), ...first]);
  expect(await listRuns(store, ['a'])).toMatchObject([{ status: 'running' }]);
  expect(await listRuns(store, [])).toMatchObject([{ status: 'interrupted' }]);

  await record(store, await readRun(store, 'a'), [
    notice,
    begin(0, 4),
    adapted,
    begin(1, 2),
    step(1, 3, 6),
    score(1, 3),
  ]);
  const run = await readRun(store, 'a');
  expect(run.stages[1].losses).toEqual([9, 8, 6]);
  expect(run.stages[1].evaluations.map(({ step }) => step)).toEqual([2, 3]);
  expect(run.notices).toHaveLength(1);
  expect(await weightsOf(store, 0)).toBe('adapted');
});

test.each([
  [true, 'stopped', ['latest']],
  [false, 'finished', []],
])('checkpoints outlive only a stopped run (stopped: %s)', async (stopped, status, left) => {
  const store = memoryStore();
  await runCheckpoints(store, 'a').set('latest', 1);
  await record(store, newRun(plan, 'a'), [
    begin(0),
    begin(1),
    end('finished', 'best', { stopped }),
  ]);
  expect(await readRun(store, 'a')).toMatchObject({ status });
  expect(await weightsOf(store, 1)).toBe('best');
  expect(await runCheckpoints(store, 'a').keys('')).toEqual(left);
  await deleteRun(store, 'a');
  expect(await store.keys('')).toEqual([]);
});

test('a model that does not fit the disk is handed over, and the checkpoint stays', async () => {
  const disk = memoryStore();
  const set = (key, value) =>
    value instanceof Blob ? refuse({ code: 'disk-full' }) : disk.set(key, value);
  await runCheckpoints(disk, 'a').set('latest', 1);
  let rescued;
  const events = [begin(0), end('finished', 'best', { stopped: false })];
  await expect(
    record({ ...disk, set }, newRun(plan, 'a'), events, (model) => (rescued = model)),
  ).rejects.toMatchObject({ problem: { code: 'disk-full' } });
  expect(await rescued.get('model.safetensors').text()).toBe('best');
  expect(await listRuns(disk, [])).toMatchObject([{ status: 'interrupted' }]);
  expect(await runCheckpoints(disk, 'a').keys('')).toEqual(['latest']);
});

test('a model cannot be deleted while an unfinished run needs it', async () => {
  const store = memoryStore();
  await storeModel(store, 'models/base', { name: 'base', origin: 'dropped' }, folder('12345'));
  await record(store, newRun({ ...plan, modelKey: 'models/base' }, 'a'), []);
  await expect(deleteModel(store, 'models/base')).rejects.toMatchObject({
    problem: { code: 'model-in-use', run: 'news' },
  });
  expect(await listModels(store)).toMatchObject([{ name: 'base', bytes: 5 }]);
  await deleteRun(store, 'a');
  await deleteModel(store, 'models/base');
  expect(await listModels(store)).toEqual([]);
});

test('a reused stage is stored once, and kept while a run still needs it', async () => {
  const store = memoryStore();
  const adapted = (reused) => [begin(0), end('stage-model', 'adapted', { key: 'k', reused })];
  await record(store, newRun(plan, 'a'), adapted(false));
  expect(await (await findStage(store, 'k')).get('model.safetensors').text()).toBe('adapted');
  await record(store, newRun(plan, 'b'), adapted(true));
  expect(await listModels(store)).toMatchObject([{ run: 'a' }]);
  await expect(deleteRun(store, 'a')).rejects.toMatchObject({ problem: { code: 'model-in-use' } });
  await deleteRun(store, 'b');
  await deleteRun(store, 'a');
  expect(await findStage(store, 'k')).toBeUndefined();
});

test('a run that is stopped before its first step is not taken for interrupted', async () => {
  const store = memoryStore();
  function* events() {
    yield begin(0);
    AbortSignal.abort().throwIfAborted();
  }
  await expect(record(store, newRun(plan, 'a'), events())).rejects.toThrow('aborted');
  expect(await listRuns(store, [])).toMatchObject([{ status: 'stopped' }]);
});
