import { expect, test } from 'vitest';
import { nodeGpu } from '../cli/dawn.ts';
import { parseRecipe } from '../recipe/recipe.ts';
import { memoryStore } from '../store/memory.ts';
import { openEngine } from './engine.ts';
import { openPredictor } from './predictor.ts';
import { rankDocuments } from './ranking.ts';
import { runRecipe } from './run-recipe.ts';

const engine = await openEngine({ gpu: await nodeGpu() });
const clean = ['澜星科技', '青梧银行', '北辰航空'].flatMap((name) =>
  [...'甲乙丙丁戊己庚辛'].map((mark) => ({
    text: `${name}发布${mark}${mark}`,
    spans: [{ start: 0, end: 4, label: 'ORG' }],
  })),
);

async function train(stage, splits, { stopAt, on = engine, checkpoints = memoryStore() } = {}) {
  const stages = [{ objective: 'ner', data: { train: [] }, batchSize: 4, ...stage }];
  const recipe = parseRecipe({ model: { source: 'scratch' }, stages });
  const all = [{ train: clean, dev: [], test: [], ...splits }];
  const inputs = { engine: on, model: 'scratch', splits: all, checkpoints, resume: true };
  const stopper = new AbortController();
  const events = [];
  for await (const event of runRecipe(recipe, inputs, stopper.signal)) {
    events.push(event);
    if (event.type === 'step' && event.step === stopAt) stopper.abort();
  }
  const notices = events.flatMap(({ problem }) => problem?.code ?? []);
  const { estimate } = events.find(({ type }) => type === 'stage');
  return { ...events.at(-1), notices, estimate };
}

/** An engine whose backward passes go through `change`. */
function engineWith(change) {
  const createNetwork = async (...given) => {
    const network = await engine.runtime.createNetwork(...given);
    return { ...network, backward: (...pass) => network.backward(...pass).then(change) };
  };
  return { ...engine, runtimeFor: () => ({ runtime: { ...engine.runtime, createNetwork } }) };
}

test('a time budget becomes steps, which a resumed run and the saved recipe keep', async () => {
  const now = performance.now;
  let [clock, passMs] = [0, 1000];
  performance.now = () => clock;
  const on = engineWith((losses) => ((clock += passMs), losses));
  try {
    const checkpoints = memoryStore();
    const { estimate } = await train({ minutes: 0.5 }, {}, { on, checkpoints, stopAt: 3 });
    expect(estimate.steps).toBeGreaterThan(20);
    expect(estimate.steps).toBeLessThan(30);
    passMs = 10;
    const { metrics, folder } = await train({ minutes: 0.5 }, {}, { on, checkpoints });
    expect(metrics.steps).toBe(estimate.steps);
    const saved = JSON.parse(await folder.get('recipe.json').text());
    expect(saved.stages[0].maxSteps).toBe(estimate.steps);
  } finally {
    performance.now = now;
  }
});

test('a wrong label heads the queue even after the model has memorised it', async () => {
  const noisy = clean.with(5, {
    text: '澜星科技上市上市',
    spans: [{ start: 0, end: 5, label: 'ORG' }],
  });
  const { folder } = await train({ epochs: 40, learningRate: 3e-3 }, { train: noisy });
  const predictor = await openPredictor(engine, folder);
  const [first, second] = await rankDocuments(predictor, noisy, () => {});
  predictor.dispose();
  expect(first).toMatchObject({ index: 5, trainedOn: true, predicted: noisy[5].spans });
  expect(first.doubt).toBeGreaterThan(2 * second.doubt);
});

test('a run that finds nothing stops halfway and names the cause', async () => {
  const dev = [{ text: '发布发布', spans: [{ start: 1, end: 3, label: 'PER' }] }];
  const { metrics, notices } = await train({ maxSteps: 420, learningRate: 1e-7 }, { dev });
  expect(metrics.steps).toBe(210);
  expect(notices).toContain('nothing-at-rate');
});

test('a run that diverges gives its best earlier epoch', async () => {
  let passes = 0;
  const on = engineWith((losses) => (++passes > 33 ? losses.fill(NaN) : losses));
  const { metrics, notices } = await train({ epochs: 8 }, { dev: clean.slice(0, 2) }, { on });
  expect(notices).toContain('kept-earlier-epoch');
  expect(metrics).toMatchObject({ steps: 32, dev: { f1: 1 } });
});
