import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { plainRuntime } from './plain.ts';
import { kernelChecks } from './testing/kernel-checks.ts';
import { testGpu } from './testing/test-gpu.ts';

const gpu = await testGpu();

test('the device has the default limits', () => {
  expect(gpu.device.limits.maxStorageBufferBindingSize).toBe(128 * 2 ** 20);
  expect(gpu.device.limits.maxStorageBuffersPerShaderStage).toBe(8);
  expect(gpu.device.limits.maxComputeWorkgroupStorageSize).toBe(16_384);
});

for (const { name, run } of kernelChecks(gpu, await plainRuntime())) {
  test(name, async () => {
    expect(await run()).toEqual([]);
    expect({ tensors: tf.memory().numTensors, bytes: gpu.bytes }).toEqual({ tensors: 0, bytes: 0 });
  });
}
