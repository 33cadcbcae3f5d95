// Every kernel variant against the plain definitions, on awkward shapes. It is free of any test
// runner, so that a bare GPU server can run it too.
import type { Gpu } from '../../gpu/device.ts';
import { fusedRuntime } from '../fused.ts';
import type { Runtime } from '../ops.ts';
import {
  attentionProbe,
  F16_TOLERANCE,
  F32_TOLERANCE,
  feedForwardProbe,
  mismatches,
  normProbe,
  withProbe,
  type OpenProbe,
  type Probe,
  type Results,
} from '../tuning/probe.ts';
import {
  candidatesFor,
  hardwareCandidates,
  pickVariants,
  softwareCandidates,
  type Variants,
} from '../tuning/variants.ts';
import { detected, samplesOffSoftmax, samplingProbe } from './sampler-checks.ts';

const WIDTH = 26;
const ODD = [1, 511, 7, 34];

const simple = (apply: Probe['apply'], rest?: Partial<Probe>): Probe => ({
  lengths: ODD,
  inputs: WIDTH,
  outputs: WIDTH,
  apply,
  ...rest,
});

const residualBlock = (width: number, rest?: Partial<Probe>): Probe => ({
  ...normProbe(ODD, width),
  parameters: {
    ...normProbe(ODD, width).parameters,
    'dense.weight': [width, width],
    'dense.bias': [width],
  },
  apply: (ops, x) =>
    ops.norm(ops.linear(x, 'dense'), 'norm', 1e-5, { input: x, dropout: { rate: 0.2, site: 7 } }),
  ...rest,
});

const MATMUL_PROBES = {
  'feed-forward, odd widths': feedForwardProbe(ODD, WIDTH, 37),
  'feed-forward, one token': feedForwardProbe([1], WIDTH, 37),
  'feed-forward, several tiles and a split sum': feedForwardProbe([261, 511], 24, 772),
};

const ATTENTION_PROBES = {
  'attention, head size 26': attentionProbe(ODD, 1, WIDTH),
  'attention, one token': attentionProbe([1], 1, WIDTH),
  'attention, large scores': { ...attentionProbe([70, 3], 1, WIDTH), inputScale: 5 },
  'attention, three heads without dropout': attentionProbe([130, 1, 33], 3, 24, 0),
};

const TEAM_PROBES = {
  norm: normProbe(ODD, WIDTH),
  'norm, one token': normProbe([1], WIDTH),
  'dropout, residual and norm': residualBlock(WIDTH),
  'dropout, residual and norm, wide': residualBlock(312),
  'cross-entropy, many classes': simple((_, x) => x, { classes: 1003, inputScale: 20 }),
  'cross-entropy, frozen weight': simple((_, x) => x, { classes: 1003, frozen: ['output.weight'] }),
};

const FIXED_PROBES = {
  ...Object.fromEntries(
    (['gelu', 'gelu-tanh', 'relu'] as const).map((name) => [
      name,
      simple((ops, x) => ops.activate(x, name), { inputScale: name === 'relu' ? 1 : 12 }),
    ]),
  ),
  dropout: simple((ops, x) => ops.dropout(x, { rate: 0.3, site: 2 })),
  embed: simple(
    (ops) =>
      ops.embed([
        { table: 'input', by: 'id' },
        { table: 'position', by: 'position', firstRow: 2 },
        { table: 'type', by: 'nothing' },
      ]),
    { parameters: { position: [513, WIDTH], type: [2, WIDTH] } },
  ),
  'frozen input': residualBlock(WIDTH, { frozen: ['input'] }),
  'frozen layer': residualBlock(WIDTH, {
    frozen: ['dense.weight', 'dense.bias', 'norm.weight', 'norm.bias'],
  }),
  'cross-entropy in chunks': simple((_, x) => x, {
    lengths: [170],
    inputs: 4,
    outputs: 4,
    classes: 70_001,
  }),
};

/** Three steps of two accumulated passes each: the first two are clipped, the last is not. */
async function optimised({ network, batch, losses }: OpenProbe): Promise<Results> {
  for (const [index, maxGradientNorm] of [1, 0.1, 1e6].entries()) {
    await Promise.all([0.3, 0.7].map((scale) => network.backward(batch, losses, scale)));
    await network.update({
      step: index + 1,
      learningRate: 0.05,
      weightDecay: 0.3,
      maxGradientNorm,
    });
  }
  const results: Results = {};
  for (const name of ['input', 'dense.weight', 'norm.weight', 'output.bias']) {
    for (const slot of ['weights', 'gradients', 'firstMoments', 'secondMoments'] as const) {
      results[`${name} ${slot}`] = await network.read(name, slot);
    }
  }
  return results;
}

export interface KernelCheck {
  name: string;
  /** The names of the results that differ from the plain definition's. */
  run(): Promise<string[]>;
}

export function kernelChecks(gpu: Gpu, plain: Runtime): KernelCheck[] {
  const wanted = new Map<Probe, Promise<Results>>();
  const defaults = pickVariants(candidatesFor(gpu));
  const check = (
    name: string,
    probe: Probe,
    changes: Partial<Variants>,
    {
      measure = (opened: OpenProbe) => opened.results(),
      slabBytes = undefined as number | undefined,
    } = {},
  ): KernelCheck => ({
    name: `${name} ${JSON.stringify(Object.values(changes)[0] ?? 'default')}`,
    async run() {
      if (!wanted.has(probe)) wanted.set(probe, withProbe(plain, probe, measure));
      const expected = await wanted.get(probe)!;
      const variants = { ...defaults, ...changes };
      const found = await withProbe(fusedRuntime(gpu, variants, slabBytes), probe, measure);
      return mismatches(found, expected, variants.forward.half ? F16_TOLERANCE : F32_TOLERANCE);
    },
  });
  const checks = (probes: Record<string, Probe>, changes: Partial<Variants>) =>
    Object.entries(probes).map(([name, probe]) => check(name, probe, changes));
  // Software shapes assume a software GPU's small subgroups.
  const lists = [
    hardwareCandidates(gpu),
    ...(gpu.info.gpu === 'software' ? [softwareCandidates(gpu)] : []),
  ];
  const optimiserProbe = residualBlock(WIDTH);
  const sampling = samplingProbe(ODD, 1003);

  return [
    ...lists.flatMap(({ forward, attention, team }) => [
      ...forward.flatMap((tile) => {
        const exact = { ...tile, half: false };
        return checks(MATMUL_PROBES, {
          forward: tile,
          inputGradient: exact,
          weightGradient: exact,
        });
      }),
      ...attention.flatMap((tile) => checks(ATTENTION_PROBES, { attention: tile })),
      ...team.flatMap((team) => [
        ...checks(TEAM_PROBES, { team }),
        check('sampling and replaced-token loss', sampling, { team }, { measure: detected }),
        {
          name: `samples follow the softmax ${JSON.stringify(team)}`,
          run: () => samplesOffSoftmax(fusedRuntime(gpu, { ...defaults, team })),
        },
        check(
          'clipping and AdamW',
          optimiserProbe,
          { team },
          { measure: optimised, slabBytes: 16_384 },
        ),
      ]),
    ]),
    ...checks(FIXED_PROBES, {}),
    check('sampling, often the label', samplingProbe(ODD, 3), {}, { measure: detected }),
    check(
      'sampling in chunks, from a table larger than a binding',
      // With larger inputs, the plain definition's own f32 sum over these classes is off by 4e-5.
      { ...samplingProbe([170], 70_001), inputScale: 1 },
      {},
      { measure: detected, slabBytes: 2 ** 20 },
    ),
    check(
      'tables larger than a binding',
      simple((_, x) => x, { classes: 200 }),
      {},
      { slabBytes: 8192 },
    ),
  ];
}
