// A missing or random MLM head sends large, meaningless gradients into a pretrained encoder. Such
// a head is first trained alone, on the frozen encoder; and such a generator, on the frozen embeddings.
import { completeWeights, loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import { joinWeights, predictingPart } from '../model-files/generator.ts';
import { NO_LABEL } from '../ops/batch.ts';
import type { Runtime } from '../ops/ops.ts';
import { isShared, type Weights } from '../recipe/architecture.ts';
import type { RunEvent } from '../recipe/events.ts';
import { hash } from '../recipe/random.ts';
import type { Plan } from './plan.ts';
import { openRunner } from './step.ts';
import { stepper } from './steps.ts';

/** Guessing evenly loses log(vocabulary size). A head that loses nearly as much has not learnt. */
const RANDOM_LOSS_SHARE = 0.9;
const MEASURED_DOCUMENTS = 64;
const WARM_UP = { shareOfSteps: 1 / 4, leastSteps: 30, mostSteps: 300, learningRate: 1e-3 };

export const hasLearnt = (loss: number, vocabularySize: number): boolean =>
  loss < RANDOM_LOSS_SHARE * Math.log(vocabularySize);

/** With this as its bias, the head starts at the corpus's unigram model instead of at chance. */
function logFrequencies({ windows, architecture }: Plan): Float32Array {
  const counts = new Float32Array(architecture.vocabularySize).fill(0.1);
  for (const { labels } of windows)
    for (const label of labels) if (label !== NO_LABEL) counts[label]++;
  const mean = counts.reduce((sum, count) => sum + count) / counts.length;
  return counts.map((count) => Math.log(count / mean));
}

const PARTS = {
  head: { has: (name: string) => name.startsWith('mlm.'), notice: 'warming-mlm-head' },
  generator: { has: (name: string) => !isShared(name), notice: 'warming-generator' },
} as const;

/** Gives the weights of a masked language model, with that part trained anew if it has not learnt. */
async function* withTrained(
  part: (typeof PARTS)[keyof typeof PARTS],
  plan: Plan,
  runtime: Runtime,
  signal: AbortSignal,
): AsyncGenerator<RunEvent, Weights> {
  const { architecture, task, seed } = plan;
  const drawn = completeWeights(architecture, task.head, undefined, seed);
  const stored = completeWeights(architecture, task.head, task.weights, seed);
  const specs = parameterSpecs(architecture, task.head, { frozenLayers: 0, layerDecay: 1 }).map(
    (spec) => (part.has(spec.name) ? spec : { ...spec, training: undefined }),
  );
  const runner = await openRunner(runtime, architecture, 'mlm', specs, plan.capacity);
  const { network } = runner;
  try {
    await loadWeights(network, specs, stored);
    if (task.weights.has('mlm.bias')) {
      const { loss } = await task.score(
        runner,
        plan.splits.train.slice(0, MEASURED_DOCUMENTS),
        signal,
      );
      if (hasLearnt(loss, architecture.vocabularySize)) return stored;
    }
    const headSpecs = specs.filter(({ training }) => training);
    await loadWeights(network, headSpecs, drawn);
    await network.write('mlm.bias', logFrequencies(plan));

    const { shareOfSteps, leastSteps, mostSteps, learningRate } = WARM_UP;
    const steps = Math.min(Math.max(Math.ceil(shareOfSteps * plan.steps), leastSteps), mostSteps);
    yield { type: 'notice', problem: { code: part.notice, steps } };
    const warmUp = {
      ...plan,
      steps,
      seed: hash(seed, 'head'),
      settings: { ...plan.settings, learningRate },
    };
    const results = stepper(warmUp, runner)(0, () => !signal.aborted);
    for (let done = 0; !(await results.next()).done;) {
      yield { type: 'activity', activity: 'warming-head', done: ++done, total: steps };
    }
    signal.throwIfAborted();

    const head = new Map<string, Float32Array>();
    for (const { name } of headSpecs) head.set(name, await network.read(name));
    return { ...stored, read: async (name) => head.get(name) ?? stored.read(name) };
  } finally {
    network.dispose();
  }
}

/** Gives the model's weights with a head, or a generator, that is fit to train on. */
export async function* withTrainedHead(
  plan: Plan,
  runtime: Runtime,
  signal: AbortSignal,
): AsyncGenerator<RunEvent, Weights> {
  const { model, task } = plan;
  if (!model.architecture.generator) return yield* withTrained(PARTS.head, plan, runtime, signal);
  const { architecture, weights } = predictingPart(model);
  const alone = { ...plan, architecture, task: { ...task, weights } };
  const generator = yield* withTrained(PARTS.generator, alone, runtime, signal);
  return joinWeights(task.weights, generator);
}
