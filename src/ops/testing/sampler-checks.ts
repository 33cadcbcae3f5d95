// Checks of sampling, and of the ops that use its samples in the next pass.
import { hash } from '../../recipe/random.ts';
import { pack } from '../batch.ts';
import type { Computation, Runtime } from '../ops.ts';
import type { OpenProbe, Probe, Results } from '../tuning/probe.ts';

const WIDTH = 4;
const OUTPUT = { weight: 'output.weight', bias: 'output.bias' };
const DETECTOR = { weight: 'detector.weight', bias: 'detector.bias' };

const sample: Computation = (ops) =>
  ops.crossEntropy(ops.selectTargets(ops.embed([{ table: 'input', by: 'id' }])), OUTPUT, true);
const lookUp: Computation = (ops) => ops.embed([{ table: 'words', by: 'sample' }]);

export const samplingProbe = (lengths: number[], classes: number): Probe => ({
  lengths,
  classes,
  inputs: WIDTH,
  outputs: WIDTH,
  inputScale: 3,
  parameters: {
    words: [
      Math.max(
        classes,
        lengths.reduce((sum, length) => sum + length),
      ),
      WIDTH,
    ],
    [DETECTOR.weight]: [1, WIDTH],
    [DETECTOR.bias]: [1],
  },
  apply: (_, x) => x,
});

export async function detected({ network, batch }: OpenProbe): Promise<Results> {
  const detect: Computation = (ops) => ops.replacedLoss(lookUp(ops), DETECTOR);
  const results: Results = {
    generated: await network.backward(batch, sample, 0.5),
    sampled: await network.forward(batch, lookUp),
    detected: await network.backward(batch, detect, 0.3),
  };
  for (const name of ['input', 'words', DETECTOR.weight, DETECTOR.bias])
    results[`${name} gradient`] = await network.read(name, 'gradients');
  return results;
}

const DRAWS = { classes: 41, tokens: 1000, rounds: 20 };
/** With 40 degrees of freedom, a fair sampler is above this once in a thousand times. */
const CHI_SQUARED_BOUND = 73.4;

/** Compares how often each class is drawn with its probability, which spans three decades. */
export async function samplesOffSoftmax(runtime: Runtime): Promise<string[]> {
  const { classes, tokens, rounds } = DRAWS;
  const logits = Float32Array.from({ length: classes }, (_, id) => ((id * 17) % classes) / 6 - 3);
  const shapes = {
    input: [1, WIDTH],
    words: [classes, WIDTH],
    [OUTPUT.weight]: [classes, WIDTH],
    [OUTPUT.bias]: [classes],
  };
  const specs = Object.entries(shapes).map(([name, shape]) => ({ name, shape }));
  const network = await runtime.createNetwork(specs, tokens);
  const counts = new Array<number>(classes).fill(0);
  try {
    await network.write(OUTPUT.bias, logits);
    // Each row holds its own id.
    const ownIds = new Float32Array(classes * WIDTH).map((_, at) => Math.floor(at / WIDTH));
    await network.write('words', ownIds);
    const zeros = new Int32Array(tokens);
    for (let round = 0; round < rounds; round++) {
      const batch = pack([{ ids: zeros, labels: zeros, dropoutKey: hash(round) }]);
      await network.forward(batch, sample);
      const rows = await network.forward(batch, lookUp);
      for (let token = 0; token < tokens; token++) counts[rows[token * WIDTH]]++;
    }
  } finally {
    network.dispose();
  }
  const total = logits.reduce((sum, logit) => sum + Math.exp(logit), 0);
  const chiSquared = counts.reduce((sum, count, id) => {
    const expected = (tokens * rounds * Math.exp(logits[id])) / total;
    return sum + (count - expected) ** 2 / expected;
  }, 0);
  return chiSquared < CHI_SQUARED_BOUND ? [] : [`chi-squared of ${chiSquared}`];
}
