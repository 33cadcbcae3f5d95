// Whole runs: ELECTRA's adaptation, and what a resumed MLM stage keeps.
import { afterEach, expect, test, vi } from 'vitest';
import { nodeGpu } from '../cli/dawn.ts';
import { toModelFolder, zipFolder } from '../model-files/archive.ts';
import { carriedGenerator } from '../model-files/generator.ts';
import { openModel } from '../model-files/open.ts';
import {
  allTensors,
  electraFolder,
  refusal,
  renameTensors,
  tinyFolder,
} from '../model-files/testing/folders.ts';
import { parseRecipe } from '../recipe/recipe.ts';
import { memoryStore } from '../store/memory.ts';
import { openEngine } from './engine.ts';
import { exportModel } from './export.ts';
import { openPredictor } from './predictor.ts';
import { runRecipe } from './run-recipe.ts';

const engine = await openEngine({ gpu: await nodeGpu() });
const documents = ['澜星科技', '青梧银行'].flatMap((name) =>
  ['在临江市开设分行', '今天发布手机', '在上市', '发布 the token', '今天开市'].map((rest) => ({
    file: 'corpus',
    text: name + rest,
    spans: [{ start: 0, end: 4, label: 'ORG' }],
  })),
);
const splits = { train: documents.slice(2), dev: documents.slice(0, 2), test: [] };
const discriminator = await electraFolder('tiny-discriminator');
const MLM = { objective: 'mlm', masking: 'entity' };

async function run(stages, { model = discriminator, generator, stopAt, ...inputs } = {}) {
  const recipe = parseRecipe({
    model: { source: 'folder', path: 'tiny-discriminator' },
    generator,
    stages: stages.map((stage) => ({ data: { train: [] }, batchSize: 4, maxSteps: 4, ...stage })),
  });
  const stopper = new AbortController();
  const all = {
    ...{ engine, model, checkpoints: memoryStore(), resume: false },
    splits: stages.map(() => splits),
    loadModel: ({ path }) => electraFolder(path),
    ...inputs,
  };
  const events = [];
  for await (const event of runRecipe(recipe, all, stopper.signal)) {
    events.push(event);
    if (event.type === 'step' && event.step === stopAt) stopper.abort();
  }
  const notices = events.flatMap(({ problem }) => problem?.code ?? []);
  return { events, notices, ...events.at(-1) };
}

const offline = () => Promise.reject(new Error('offline'));
const bothModels = async (folder) => [
  await allTensors(folder),
  await allTensors(carriedGenerator(folder)),
];

afterEach(() => vi.restoreAllMocks());

test('a discriminator adapts with its sibling, carries it on, and then learns entities', async () => {
  const loadModel = vi.fn(({ path }) => electraFolder(path));
  const { events, notices, folder } = await run([MLM, MLM, { objective: 'ner' }], { loadModel });
  expect(loadModel.mock.calls).toEqual([[{ source: 'folder', path: 'tiny-generator' }]]);
  expect(notices).toContain('generator-found');
  const [first, second] = events.filter(({ type }) => type === 'stage-model');
  const config = JSON.parse(await second.folder.get('config.json').text());
  expect(config.architectures).toEqual(['ElectraForPreTraining']);
  const [before, after] = [await bothModels(first.folder), await bothModels(second.folder)];
  const published = [discriminator, await electraFolder('tiny-generator')];
  for (const [role, tensors] of after.entries()) {
    expect(Object.keys(tensors).sort()).toEqual(
      Object.keys(await allTensors(published[role])).sort(),
    );
    expect(tensors).not.toEqual(before[role]);
  }
  expect((await openModel(folder)).tags).toEqual(['O', 'B-ORG', 'I-ORG']);
  expect(carriedGenerator(folder)).toBeUndefined();

  const zip = await zipFolder(await exportModel(second.folder, 'f16'));
  const predictor = await openPredictor(
    engine,
    await toModelFolder([{ name: 'a.zip', blob: zip }]),
  );
  expect((await predictor.fillMask('青梧[MASK]行', 3))[0]).toHaveLength(3);
  predictor.dispose();
});

test('without its sibling it says so, and warms a new generator', async () => {
  const { notices, folder } = await run([MLM], { loadModel: offline });
  expect(notices).toEqual(expect.arrayContaining(['generator-not-found', 'warming-generator']));
  expect((await openModel(folder)).architecture.generator.hiddenSize).toBe(24);
});

test('a stage that made do with a new generator is reused only until its sibling comes', async () => {
  const stages = [MLM, MLM, { objective: 'ner' }];
  const kept = new Map();
  async function reusedStages(inputs) {
    const { events } = await run(stages, { findStage: async (key) => kept.get(key), ...inputs });
    const models = events.filter(({ type }) => type === 'stage-model');
    for (const { key, folder } of models) kept.set(key, folder);
    return models.filter(({ reused }) => reused).length;
  }
  expect(await reusedStages({ loadModel: offline })).toBe(0);
  const checkpoints = memoryStore();
  expect(await reusedStages({ loadModel: offline, checkpoints, stopAt: 1 })).toBe(2);
  expect(await reusedStages({ checkpoints, resume: true })).toBe(2);
  expect(await reusedStages()).toBe(0);
  expect(await reusedStages()).toBe(2);
});

test('a resumed run is bit-identical, though its generator is gone and words have changed', async () => {
  const whole = await run([MLM]);
  const checkpoints = memoryStore();
  expect((await run([MLM], { checkpoints, stopAt: 1 })).stopped).toBe(true);
  vi.spyOn(Intl.Segmenter.prototype, 'segment').mockImplementation((text) => ({
    containing: (at) => ({ segment: text[at] }),
  }));
  const resumed = await run([MLM], { checkpoints, resume: true, loadModel: offline });
  expect(resumed.metrics.losses).toEqual(whole.metrics.losses);
  expect(await bothModels(resumed.folder)).toEqual(await bothModels(whole.folder));
  expect((await run([MLM])).metrics.losses).not.toEqual(whole.metrics.losses);
});

test('a checkpoint that adapted a discriminator by MLM goes on by MLM', async () => {
  const headless = await renameTensors(new Map(discriminator), (name) =>
    name.startsWith('electra.') ? [name] : [],
  );
  const stages = [{ objective: 'mlm' }];
  const checkpoints = memoryStore();
  await run(stages, { model: headless, checkpoints, stopAt: 1 });
  const resumed = await run(stages, { checkpoints, resume: true });
  expect(resumed.metrics.losses).toEqual((await run(stages, { model: headless })).metrics.losses);
});

test.each([
  ['generator-misfit', 'bert-mlm', discriminator],
  ['not-a-generator', 'electra-ner', discriminator],
  ['generator-without-discriminator', 'electra-mlm', await tinyFolder('bert-mlm')],
])('a named generator is refused with %s', async (code, path, model) => {
  const inputs = {
    model,
    generator: { source: 'folder', path },
    loadModel: () => tinyFolder(path),
  };
  expect(await refusal(run([MLM], inputs))).toMatchObject({ code });
});
