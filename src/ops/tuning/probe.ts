// A probe is a small network around one op. Running it gives the op's output and every gradient,
// which is how the autotuner and the tests check a kernel.
import type { Tensor } from '@tensorflow/tfjs-core';
import { elementCount, type ParameterShapes } from '../../recipe/architecture.ts';
import { hash, randomStream } from '../../recipe/random.ts';
import { NO_LABEL, pack, type Batch } from '../batch.ts';
import type { Computation, Network, Ops, Runtime } from '../ops.ts';

export interface Probe {
  lengths: number[];
  /** Widths of the op's input and output, and the classes of the loss that follows it. */
  inputs: number;
  outputs: number;
  classes?: number;
  /** Scales the input, to reach the far ends of softmax and the activations. */
  inputScale?: number;
  parameters?: ParameterShapes;
  frozen?: string[];
  apply(ops: Ops, x: Tensor): Tensor;
}

export type Results = Record<string, Float32Array>;

export interface OpenProbe {
  network: Network;
  batch: Batch;
  losses: Computation;
  /** The output, the losses and each trained parameter's gradient. */
  results(): Promise<Results>;
}

async function openProbe(runtime: Runtime, probe: Probe): Promise<OpenProbe> {
  const { classes = 5, inputScale = 1 } = probe;
  let tokens = 0;
  const batch = pack(
    probe.lengths.map((length, window) => {
      // Each token has a row of its own in `input`, whose gradient is then the op's input gradient.
      const ids = Array.from({ length }, () => tokens++);
      const labels = ids.map((id) => (id % 5 === 3 ? NO_LABEL : hash(id) % classes));
      return { ids, labels, dropoutKey: hash(window) };
    }),
  );
  const specs = Object.entries({
    input: [tokens, probe.inputs],
    'output.weight': [classes, probe.outputs],
    'output.bias': [classes],
    ...probe.parameters,
  }).map(([name, shape], index) => ({
    name,
    shape,
    training: probe.frozen?.includes(name)
      ? undefined
      : { rateScale: 1 / (1 + index), decays: shape.length > 1 },
  }));
  const network = await runtime.createNetwork(specs, tokens + 3);
  for (const { name, shape } of specs) {
    const random = randomStream(hash(name));
    const scale = name === 'input' ? inputScale : shape.length > 1 ? 2 / Math.sqrt(shape[1]) : 1;
    await network.write(
      name,
      new Float32Array(elementCount(shape)).map(() => scale * (2 * random() - 1)),
    );
  }

  const output: Computation = (ops) => probe.apply(ops, ops.embed([{ table: 'input', by: 'id' }]));
  const losses: Computation = (ops) =>
    ops.crossEntropy(ops.selectTargets(output(ops)), {
      weight: 'output.weight',
      bias: 'output.bias',
    });
  async function results(): Promise<Results> {
    const found: Results = {
      output: await network.forward(batch, output),
      losses: await network.backward(batch, losses, 0.5),
    };
    for (const { name, training } of specs) {
      if (training) found[`${name} gradient`] = await network.read(name, 'gradients');
    }
    return found;
  }
  return { network, batch, losses, results };
}

export async function withProbe<Result>(
  runtime: Runtime,
  probe: Probe,
  use: (opened: OpenProbe) => Promise<Result>,
): Promise<Result> {
  const opened = await openProbe(runtime, probe);
  try {
    return await use(opened);
  } finally {
    opened.network.dispose();
  }
}

function vectorNorm(values: ArrayLike<number>): number {
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += values[at] ** 2;
  return Math.sqrt(squares);
}

/** The names of the results whose error is above `tolerance` of their norm, or is not a number. */
export function mismatches(found: Results, wanted: Results, tolerance: number): string[] {
  return Object.keys(wanted).filter((name) => {
    const error = vectorNorm(wanted[name].map((value, index) => value - found[name][index]));
    return !(error <= tolerance * vectorNorm(wanted[name]) + 1e-6);
  });
}

export const F32_TOLERANCE = 2e-5;
/** f16 keeps 11 bits. */
export const F16_TOLERANCE = 2e-3;

export const feedForwardProbe = (lengths: number[], width: number, inner: number): Probe => ({
  lengths,
  inputs: width,
  outputs: width,
  parameters: {
    'expand.weight': [inner, width],
    'expand.bias': [inner],
    'contract.weight': [width, inner],
    'contract.bias': [width],
  },
  apply: (ops, x) => ops.feedForward(x, 'expand', 'gelu', 'contract'),
});

export const attentionProbe = (
  lengths: number[],
  heads: number,
  headSize: number,
  rate = 0.1,
): Probe => ({
  lengths,
  inputs: 3 * heads * headSize,
  outputs: heads * headSize,
  apply: (ops, x) => ops.attention(x, heads, { rate, site: 3 }),
});

export const normProbe = (lengths: number[], width: number): Probe => ({
  lengths,
  inputs: width,
  outputs: width,
  parameters: { 'norm.weight': [width], 'norm.bias': [width] },
  apply: (ops, x) => ops.norm(x, 'norm', 1e-12),
});
