// A tiny ELECTRA pair against PyTorch, which draws the same samples.
import { expect, test } from 'vitest';
import { lossTerms } from '../encoder/encoder.ts';
import { loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import { pair } from '../model-files/generator.ts';
import { openModel } from '../model-files/open.ts';
import { electraFolder } from '../model-files/testing/folders.ts';
import { pack } from '../ops/batch.ts';
import { fusedRuntime } from '../ops/fused.ts';
import { plainRuntime } from '../ops/plain.ts';
import { testGpu } from '../ops/testing/test-gpu.ts';
import { mismatches } from '../ops/tuning/probe.ts';
import { candidatesFor, pickVariants } from '../ops/tuning/variants.ts';
import { rateFactor } from './schedule.ts';
import { openRunner, takeStep } from './step.ts';

const gpu = await testGpu();
const standard = fusedRuntime(gpu, pickVariants(candidatesFor(gpu)));
const reference = await electraFolder('.');
const expected = JSON.parse(await reference.get('expected.json').text());

async function openPair(weightsOf = () => undefined) {
  const open = async (role) => {
    const folder = await electraFolder(`tiny-${role}`);
    return openModel(
      folder.set('model.safetensors', weightsOf(role) ?? folder.get('model.safetensors')),
    );
  };
  return pair(await open('discriminator'), await open('generator'));
}

const { architecture, weights } = await openPair();
const gradients = (await openPair((role) => reference.get(`${role}-gradients.safetensors`)))
  .weights;
const specs = parameterSpecs(
  architecture,
  { objective: 'mlm' },
  { frozenLayers: 0, layerDecay: 1 },
);

test.each([
  ['plain definitions', await plainRuntime(), 512],
  ["this device's kernels", standard, 512],
  ['micro-batches', standard, 35],
])('%s match in both losses, all gradients and ten steps', async (_, runtime, capacity) => {
  async function open(wanted) {
    const runner = await openRunner(runtime, architecture, 'mlm', specs, { wanted, least: wanted });
    await loadWeights(runner.network, specs, weights);
    return runner;
  }

  const { network } = await open(512);
  const batch = pack(expected.batches[0]);
  for (const [term, { compute, rows, weight }] of lossTerms(architecture, 'mlm').entries()) {
    const losses = await network.backward(batch, compute, weight / batch[rows].length);
    const mean = losses.reduce((sum, loss) => sum + loss) / losses.length;
    expect(Math.abs(mean - expected.losses[0][term])).toBeLessThan(1e-5);
  }
  const [found, wanted] = [{}, {}];
  for (const { name } of specs)
    [found[name], wanted[name]] = [
      await network.read(name, 'gradients'),
      await gradients.read(name),
    ];
  expect(mismatches(found, wanted, 2e-5)).toEqual([]);
  network.dispose();

  const runner = await open(capacity);
  const { steps, warmupSteps, ...settings } = expected.settings;
  for (const [step, examples] of expected.batches.entries()) {
    const learningRate = settings.learningRate * rateFactor(step, steps, warmupSteps / steps);
    const loss = await takeStep(runner, 'mlm', examples, {
      ...settings,
      learningRate,
      step: step + 1,
    });
    const [generated, detected] = expected.losses[step];
    expect(Math.abs(loss - generated - 50 * detected)).toBeLessThan(1e-3);
  }
  runner.network.dispose();
});
