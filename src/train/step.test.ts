import * as tf from '@tensorflow/tfjs-core';
import { expect, test, vi } from 'vitest';
import { loadWeights, parameterSpecs } from '../encoder/parameters.ts';
import { openModel } from '../model-files/open.ts';
import { refusal, tinyFolder } from '../model-files/testing/folders.ts';
import { fusedRuntime } from '../ops/fused.ts';
import { testGpu } from '../ops/testing/test-gpu.ts';
import { mismatches } from '../ops/tuning/probe.ts';
import { candidatesFor, pickVariants } from '../ops/tuning/variants.ts';
import { refuse } from '../recipe/problem.ts';
import { hash } from '../recipe/random.ts';
import { openRunner, takeStep } from './step.ts';

const gpu = await testGpu();
const runtime = fusedRuntime(gpu, pickVariants(candidatesFor(gpu)));
const model = await openModel(await tinyFolder('bert-ner'));
const dropouts = {
  hiddenDropout: 0.1,
  attentionDropout: 0.1,
  attentionOutputDropout: 0.1,
  classifierDropout: 0.1,
};
const architecture = { ...model.architecture, ...dropouts };
const head = { objective: 'ner', tags: model.tags };

async function open(wanted, { frozenLayers = 0, on = runtime } = {}) {
  const specs = parameterSpecs(architecture, head, { frozenLayers, layerDecay: 1 });
  const runner = await openRunner(on, architecture, 'ner', specs, { wanted, least: 40 });
  await loadWeights(runner.network, specs, model.weights);
  return runner;
}

function step(runner, number) {
  const examples = Array.from({ length: 1 + (hash(number) % 8) }, (_, window) => {
    const ids = Array.from(
      { length: 1 + (hash(number, window) % 40) },
      (_, at) => hash(window, at) % 97,
    );
    return { ids, labels: ids.map((id) => id % 5), dropoutKey: hash(number, window) };
  });
  return takeStep(runner, 'ner', examples, {
    step: number,
    learningRate: 1e-3,
    weightDecay: 0.01,
    maxGradientNorm: 1,
  });
}

test('tensors, GPU memory and shaders stay flat over 200 steps of varying lengths', async () => {
  const runner = await open(128);
  await step(runner, 1);
  const usage = () => ({ tensors: tf.memory().numTensors, bytes: gpu.bytes });
  const before = usage();
  const compile = vi.spyOn(gpu.device, 'createComputePipeline');
  const bind = vi.spyOn(gpu.device, 'createBindGroup');
  for (let number = 2; number <= 201; number++) {
    await step(runner, number);
    expect(usage()).toEqual(before);
  }
  expect(compile).not.toHaveBeenCalled();
  // Each step has over 60 dispatches.
  expect(bind.mock.calls.length).toBeLessThan(120);
  runner.network.dispose();
  expect(usage()).toEqual({ tensors: 0, bytes: 0 });
});

test('micro-batches give the same steps as whole batches, dropout included', async () => {
  const results = [];
  for (const capacity of [320, 40]) {
    const runner = await open(capacity);
    const losses = [];
    for (let number = 1; number <= 8; number++) losses.push(await step(runner, number));
    results.push({
      losses: Float32Array.from(losses),
      weight: await runner.network.read('layers.0.expand.weight'),
    });
    runner.network.dispose();
  }
  expect(mismatches(...results, 1e-5)).toEqual([]);
});

test('frozen layers keep their weights, and cost less memory and fewer dispatches', async () => {
  const costs = [];
  for (const frozenLayers of [0, 1]) {
    runtime.takePeakBytes();
    const runner = await open(320, { frozenLayers });
    const dispatchesBefore = gpu.dispatchCount;
    await step(runner, 1);
    const changed = async (name) =>
      String(await runner.network.read(name)) !== String(await model.weights.read(name));
    const names = ['embeddings.word', 'layers.0.qkv.weight', 'layers.1.qkv.weight'];
    expect(await Promise.all(names.map(changed))).toEqual([!frozenLayers, !frozenLayers, true]);
    costs.push({
      dispatches: gpu.dispatchCount - dispatchesBefore,
      bytes: runtime.takePeakBytes(),
    });
    runner.network.dispose();
  }
  expect(costs[1].dispatches).toBeLessThan(0.75 * costs[0].dispatches);
  expect(costs[1].bytes).toBeLessThan(0.8 * costs[0].bytes);
});

test('micro-batches shrink until they fit, and are refused if one window does not', async () => {
  const withRoomFor = (tokens) => ({
    async createNetwork(specs, capacity) {
      const network = await runtime.createNetwork(specs, capacity);
      return capacity <= tokens
        ? network
        : { ...network, backward: async () => refuse({ code: 'gpu-out-of-memory' }) };
    },
  });
  const runner = await open(320, { on: withRoomFor(100) });
  expect(runner.capacity).toBe(80);
  runner.network.dispose();
  expect(await refusal(open(320, { on: withRoomFor(39) }))).toEqual({ code: 'gpu-out-of-memory' });
  expect(gpu.bytes).toBe(0);
});
