// Tiny random models of every family against Transformers and PyTorch.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { logitsOf, lossesOf } from '../encoder/encoder.ts';
import { loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import { openModel } from '../model-files/open.ts';
import { REFERENCE_FIXTURES, tinyFolder } from '../model-files/testing/folders.ts';
import { pack } from '../ops/batch.ts';
import { fusedRuntime } from '../ops/fused.ts';
import { plainRuntime } from '../ops/plain.ts';
import { testGpu } from '../ops/testing/test-gpu.ts';
import { mismatches } from '../ops/tuning/probe.ts';
import { candidatesFor, hardwareCandidates, pickVariants } from '../ops/tuning/variants.ts';
import { rateFactor } from './schedule.ts';
import { openRunner, takeStep } from './step.ts';

const gpu = await testGpu();
const fixtures = readdirSync(REFERENCE_FIXTURES);
const hardware = hardwareCandidates(gpu);
const standard = fusedRuntime(gpu, pickVariants(candidatesFor(gpu)));

const runs = [
  { title: 'plain definitions', runtime: await plainRuntime(), names: fixtures },
  { title: "this device's kernels", runtime: standard, names: fixtures },
  { title: 'micro-batches', runtime: standard, names: ['bert-ner', 'electra-mlm'], micro: true },
  ...hardware.inputGradient.map((_, index) => ({
    title: `hardware variant ${index}`,
    runtime: fusedRuntime(gpu, pickVariants(hardware, index)),
    names: ['bert-ner', 'bert-mlm'],
  })),
];

describe.each(runs)('$title', ({ runtime, names, micro }) => {
  test.each(names)('%s matches in logits, gradients and ten losses', async (name) => {
    const folder = await tinyFolder(name);
    const expected = JSON.parse(await folder.get('expected.json').text());
    const gradientFile = folder.get('gradients.safetensors');
    folder.delete('gradients.safetensors');
    const { architecture, weights, tags } = await openModel(folder);
    const gradients = (await openModel(new Map(folder).set('model.safetensors', gradientFile)))
      .weights;
    const head = tags ? { objective: 'ner', tags } : { objective: 'mlm' };
    const specs = parameterSpecs(architecture, head, { frozenLayers: 0, layerDecay: 1 });
    const longest = Math.max(...expected.batches.flat().map(({ ids }) => ids.length));
    const open = async (wanted) => {
      const runner = await openRunner(runtime, architecture, head.objective, specs, {
        wanted,
        least: longest,
      });
      await loadWeights(runner.network, specs, weights);
      return runner;
    };

    const { network } = await open(512);
    const batch = pack(expected.batches[0]);
    const logits = await network.forward(batch, logitsOf(architecture, head.objective));
    expect(logits.length).toBe(expected.logits.length);
    expect(
      Math.max(...logits.map((logit, at) => Math.abs(logit - expected.logits[at]))),
    ).toBeLessThan(1e-4);

    await network.backward(batch, lossesOf(architecture, head.objective), 1 / batch.targets.length);
    const [found, wanted] = [{}, {}];
    for (const { name } of specs) {
      // Query, key and value are separate tensors in PyTorch, and each is held to the bound.
      const [ours, theirs] = [await network.read(name, 'gradients'), await gradients.read(name)];
      const size = ours.length / (name.includes('qkv') ? 3 : 1);
      for (let at = 0; at < ours.length; at += size) {
        found[`${name} ${at}`] = ours.slice(at, at + size);
        wanted[`${name} ${at}`] = theirs.slice(at, at + size);
      }
    }
    expect(mismatches(found, wanted, 1e-3)).toEqual([]);
    network.dispose();

    const runner = await open(micro ? longest : 512);
    const { steps, warmupSteps, ...settings } = expected.settings;
    for (const [step, examples] of expected.batches.entries()) {
      const learningRate = settings.learningRate * rateFactor(step, steps, warmupSteps / steps);
      const loss = await takeStep(runner, head.objective, examples, {
        ...settings,
        learningRate,
        step: step + 1,
      });
      expect(Math.abs(loss - expected.losses[step])).toBeLessThan(1e-3);
    }
    runner.network.dispose();
  });
});
