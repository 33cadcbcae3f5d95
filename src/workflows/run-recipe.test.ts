import { describe, expect, test } from 'vitest';
import { nodeGpu } from '../cli/dawn.ts';
import { loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import { openModel } from '../model-files/open.ts';
import { refusal, tinyFolder } from '../model-files/testing/folders.ts';
import { mismatches } from '../ops/tuning/probe.ts';
import { refuse } from '../recipe/problem.ts';
import { parseRecipe } from '../recipe/recipe.ts';
import { memoryStore } from '../store/memory.ts';
import { planStage } from '../train/plan.ts';
import { initialWeights } from '../train/session.ts';
import { openRunner } from '../train/step.ts';
import { stepper } from '../train/steps.ts';
import { openEngine } from './engine.ts';
import { openPredictor } from './predictor.ts';
import { estimateRecipe, runRecipe } from './run-recipe.ts';

const engine = await openEngine({ gpu: await nodeGpu() });
const documents = ['澜星科技', '青梧银行'].flatMap((name) =>
  ['在临江市开设分行', '今天发布手机', '在上市', '发布 the token', '今天开市', '在江上'].map(
    (rest) => ({
      file: 'corpus',
      text: name + rest,
      spans: [{ start: 0, end: 4, label: 'ORG' }],
    }),
  ),
);
const splits = {
  train: documents.slice(2, 10),
  dev: documents.slice(0, 2),
  test: documents.slice(10),
};
const recipeOf = (...stages) =>
  parseRecipe({
    model: { source: 'folder', path: 'tiny' },
    stages: stages.map((stage) => ({
      data: { train: ['corpus'] },
      batchSize: 2,
      epochs: 3,
      learningRate: 3e-3,
      ...stage,
    })),
  });

async function run(recipe, { model = 'bert-mlm', stopAt, ...inputs } = {}) {
  const stopper = new AbortController();
  const all = {
    engine,
    model: typeof model === 'string' ? await tinyFolder(model) : model,
    splits: recipe.stages.map(() => splits),
    checkpoints: memoryStore(),
    resume: false,
    ...inputs,
  };
  const events = [];
  for await (const event of runRecipe(recipe, all, stopper.signal)) {
    events.push(event);
    if (stopAt?.(event)) stopper.abort();
  }
  const notices = events.filter(({ type }) => type === 'notice').map(({ problem }) => problem);
  return { events, notices, ...events.at(-1) };
}

const weightBytes = async ({ folder }) =>
  Buffer.from(await folder.get('model.safetensors').arrayBuffer());

describe('MLM and then NER', async () => {
  const recipe = recipeOf({ objective: 'mlm' }, { objective: 'ner' });
  const whole = await run(recipe);

  test("give a model folder with the best epoch's weights", async () => {
    const { folder, metrics, events } = whole;
    expect([...folder.keys()]).toEqual(
      expect.arrayContaining(['config.json', 'metrics.json', 'recipe.json', 'tokenizer.json']),
    );
    expect(metrics).toMatchObject({ steps: 12, earlier_stages: [{ objective: 'mlm', steps: 12 }] });
    expect(metrics.dev.f1).toBe(Math.max(...metrics.epochs.map(({ f1 }) => f1)));
    const predictor = await openPredictor(engine, folder);
    expect((await predictor.evaluate(splits.dev)).loss).toBeCloseTo(metrics.dev.loss, 5);
    expect((await predictor.evaluate(splits.test)).loss).toBeCloseTo(metrics.test.loss, 5);
    predictor.dispose();

    const adapted = await openPredictor(
      engine,
      events.find(({ type }) => type === 'stage-model').folder,
    );
    const fillings = await adapted.fillMask('澜[MASK]科技在[MASK]江市', 3);
    expect(fillings.map((filling) => filling.length)).toEqual([3, 3]);
    expect(fillings[0][0].probability).toBeGreaterThan(fillings[0][2].probability);
    adapted.dispose();
  });

  test.each([
    ['during MLM', ({ type, stage, step }) => type === 'step' && stage === 0 && step === 5],
    ['during NER', ({ type, stage, step }) => type === 'step' && stage === 1 && step === 2],
    [
      'before scoring an epoch',
      ({ type, stage, step }) => type === 'step' && stage === 1 && step === 8,
    ],
  ])('stopped %s resume to the same bits', async (_, stopAt) => {
    const checkpoints = memoryStore();
    expect((await run(recipe, { checkpoints, stopAt })).stopped).toBe(true);
    const other = recipeOf({ objective: 'mlm' }, { objective: 'ner', epochs: 4 });
    expect(await refusal(run(other, { checkpoints, resume: true }))).toEqual({
      code: 'other-checkpoint',
    });

    const resumed = await run(recipe, { checkpoints, resume: true });
    expect(resumed.events.filter(({ type }) => type === 'step').length).toBeLessThan(20);
    expect(resumed.metrics.losses).toEqual(whole.metrics.losses);
    expect(resumed.metrics.epochs).toEqual(whole.metrics.epochs);
    expect((await weightBytes(resumed)).equals(await weightBytes(whole))).toBe(true);
  });

  test('finish, with the same weights, when the disk has no room for checkpoints', async () => {
    const store = memoryStore();
    const set = (key, value) =>
      value instanceof Blob ? refuse({ code: 'disk-full' }) : store.set(key, value);
    const cramped = await run(recipeOf({ objective: 'mlm', saveSteps: 5 }, { objective: 'ner' }), {
      checkpoints: { ...store, set },
    });
    expect(cramped.notices).toContainEqual({ code: 'checkpoint-skipped' });
    expect((await weightBytes(cramped)).equals(await weightBytes(whole))).toBe(true);
  });

  test('reuse a finished stage only where it would come out the same', async () => {
    const { key, folder } = whole.events.find(({ type }) => type === 'stage-model');
    const findStage = async (wanted) => (wanted === key ? folder : undefined);
    const again = await run(recipe, { findStage });
    expect(again.notices).toContainEqual({ code: 'stage-reused', stage: 1 });
    expect(again.events.filter(({ type, stage }) => type === 'step' && stage === 0)).toEqual([]);
    expect((await weightBytes(again)).equals(await weightBytes(whole))).toBe(true);

    const reseeded = recipeOf({ objective: 'mlm' }, { objective: 'ner', seed: 1 });
    const other = await run(reseeded, { findStage });
    expect(other.notices).toContainEqual({ code: 'stage-reused', stage: 1 });
    expect(other.metrics.losses).not.toEqual(whole.metrics.losses);

    const fewer = { ...splits, train: splits.train.slice(1) };
    for (const [settings, inputs] of [
      [{ seed: 1 }],
      [{ epochs: 2 }],
      [{}, { model: folder }],
      [{}, { splits: [fewer, splits] }],
    ]) {
      const changed = recipeOf({ objective: 'mlm', ...settings }, { objective: 'ner' });
      const asked = (wanted) => Promise.reject(wanted);
      const wanted = await run(changed, { ...inputs, findStage: asked }).catch(String);
      expect(wanted).toHaveLength(key.length);
      expect(wanted).not.toBe(key);
    }
  });

  test('are estimated with their real steps', async () => {
    const estimates = await estimateRecipe(recipe, {
      engine,
      model: await tinyFolder('bert-mlm'),
      splits: [splits, splits],
    });
    expect(estimates.map(({ steps }) => steps)).toEqual([12, 12]);
  });

  test('are estimated with the scoring of their test split', async () => {
    const model = await tinyFolder('bert-ner');
    const seconds = async (test) => {
      const inputs = { engine, model, splits: [{ train: splits.train, dev: [], test }] };
      return (await estimateRecipe(recipeOf({ objective: 'ner', epochs: 1 }), inputs))[0].seconds;
    };
    expect((await seconds(splits.train)) / (await seconds([]))).toBeCloseTo(4 / 3);
  });
});

test('training only the word rows in use equals training the whole table', async () => {
  const recipe = recipeOf({ objective: 'ner', weightDecay: 1, layerDecay: 0.8 });
  const alone = { train: splits.train, dev: [], test: [] };
  const exported = await openModel(
    (await run(recipe, { model: 'bert-ner', splits: [alone] })).folder,
  );

  const model = await openModel(await tinyFolder('bert-ner'));
  const planning = planStage(model, recipe.stages[0], alone, recipe.seed);
  planning.next();
  const plan = planning.next().value;
  expect(plan.architecture.vocabularySize).toBeLessThan(model.architecture.vocabularySize / 2);
  const specs = parameterSpecs(model.architecture, plan.task.head, plan.settings);
  const runner = await openRunner(engine.runtime, model.architecture, 'ner', specs, plan.capacity);
  await loadWeights(runner.network, specs, initialWeights(plan));
  for await (const { loss } of stepper(plan, runner)(0, () => true))
    expect(loss).toBeGreaterThan(0);
  const table = await runner.network.read('embeddings.word');
  runner.network.dispose();
  expect(
    mismatches({ table: await exported.weights.read('embeddings.word') }, { table }, 1e-6),
  ).toEqual([]);
});

test('an absent or random MLM head is warmed up on the frozen encoder; a trained one is not', async () => {
  const isWarmed = ({ notices }) => notices.some(({ code }) => code === 'warming-mlm-head');
  // The first step of a schedule has a rate of zero, so only the warm-up can have changed anything.
  const absent = await run(recipeOf({ objective: 'mlm', maxSteps: 1 }), { model: 'bert-ner' });
  expect(isWarmed(absent)).toBe(true);
  const [before, after] = [
    await openModel(await tinyFolder('bert-ner')),
    await openModel(absent.folder),
  ];
  for (const name of ['embeddings.word', 'layers.1.contract.weight']) {
    expect(await after.weights.read(name)).toEqual(await before.weights.read(name));
  }

  const random = await run(recipeOf({ objective: 'mlm', epochs: 10 }));
  expect(isWarmed(random)).toBe(true);
  const trained = await run(recipeOf({ objective: 'mlm', maxSteps: 1 }), { model: random.folder });
  expect(isWarmed(trained)).toBe(false);
});

test('MLM never trains on text that NER is scored on', async () => {
  const respaced = documents.map(({ text }) => ({
    file: 'corpus',
    text: ` ${text.toUpperCase()}`,
    spans: [],
  }));
  const raw = { train: respaced, dev: [], test: [] };
  const recipe = recipeOf({ objective: 'mlm', epochs: 1 }, { objective: 'ner', maxSteps: 1 });
  const { notices, metrics } = await run(recipe, { splits: [raw, splits] });
  expect(notices).toContainEqual({ code: 'held-out-of-mlm', documents: 4 });
  expect(metrics.earlier_stages[0].steps).toBe(4);
});

test('what the model cannot learn is reported', async () => {
  const odd = [
    { text: 'the tokening', spans: [{ start: 4, end: 7, label: 'ORG' }] },
    { text: '禾川物流', spans: [{ start: 0, end: 4, label: 'ORG' }] },
    { text: '\u200b', spans: [] },
  ];
  const dev = [odd[1], { text: '临江市', spans: [{ start: 0, end: 3, label: 'LOC' }] }];
  const { notices } = await run(recipeOf({ objective: 'ner', maxSteps: 1 }), {
    splits: [{ train: odd, dev, test: [] }],
  });
  expect(notices).toEqual(
    expect.arrayContaining([
      { code: 'spans-off-tokens', spans: 1, example: 'tok' },
      { code: 'unknown-in-entities', spans: 1, example: '禾川物流' },
      { code: 'texts-without-tokens', documents: 1 },
      { code: 'texts-in-training', split: 'dev', documents: 1 },
      { code: 'labels-not-trained', labels: ['LOC'] },
    ]),
  );
});

test('a later stage without entities is refused before the first one trains', async () => {
  const unlabelled = { ...splits, train: [{ text: '今天', spans: [] }] };
  const recipe = recipeOf({ objective: 'mlm' }, { objective: 'ner' });
  const checkpoints = memoryStore();
  expect(await refusal(run(recipe, { splits: [splits, unlabelled], checkpoints }))).toEqual({
    code: 'no-training-entities',
    documents: 1,
  });
  expect(await checkpoints.keys('')).toEqual([]);
});

test('a model predicts in windows of the length it was trained on', async () => {
  const { folder, metrics } = await run(recipeOf({ objective: 'ner', maxLength: 8, maxSteps: 2 }));
  const predictor = await openPredictor(engine, folder);
  expect((await predictor.evaluate(splits.dev)).loss).toBeCloseTo(metrics.dev.loss, 5);
  predictor.dispose();
});
