// The ops as WGSL kernels, under TensorFlow.js's tensors and tape.
import * as tf from '@tensorflow/tfjs-core';
import { selectBackend } from '../gpu/backend.ts';
import type { Gpu } from '../gpu/device.ts';
import { BINDING_BYTES } from '../gpu/matrix.ts';
import { adamW } from './adamw/fused.ts';
import { attention } from './attention/fused.ts';
import { crossEntropy, logits, replacedLoss } from './cross-entropy/fused.ts';
import { activate, dropout } from './elementwise/fused.ts';
import { FusedPass, tableRoom, type Workspace } from './fused-pass.ts';
import { feedForward, linear } from './linear/fused.ts';
import { norm } from './norm/fused.ts';
import type { Network, Ops, Runtime } from './ops.ts';
import { embed, selectTargets } from './rows/fused.ts';
import type { Samples } from './sample/fused.ts';
import { Slabs } from './slabs.ts';
import type { Variants } from './tuning/variants.ts';

const fusedOps = (pass: FusedPass, samples: Samples): Ops => ({
  embed: embed.bind(null, pass, samples),
  linear: linear.bind(null, pass),
  feedForward: feedForward.bind(null, pass),
  activate: activate.bind(null, pass),
  dropout: dropout.bind(null, pass),
  attention: attention.bind(null, pass),
  norm: norm.bind(null, pass),
  selectTargets: selectTargets.bind(null, pass),
  logits: logits.bind(null, pass),
  crossEntropy: crossEntropy.bind(null, pass, samples),
  replacedLoss: replacedLoss.bind(null, pass, samples),
});

function fusedNetwork(workspace: Workspace): Network {
  const { gpu, slabs, capacity } = workspace;
  const table = () => ({ ...slabs.allocate(capacity, 1), integers: true, rowsVary: true });
  const samples = { ids: table(), order: table() };
  const run = (compute: () => tf.Tensor): Promise<Float32Array> =>
    gpu.checked(() => {
      selectBackend('webgpu');
      const result = tf.tidy(compute);
      const values = gpu.read(gpu.matrix(result));
      result.dispose();
      return values;
    });
  return {
    write: (name, values, slot = 'weights') => gpu.checked(() => slabs.write(name, values, slot)),
    read: (name, slot = 'weights') => gpu.checked(() => slabs.read(name, slot)),
    forward: (batch, compute) =>
      run(() => compute(fusedOps(new FusedPass(workspace, batch), samples))),
    backward: (batch, compute, lossScale) =>
      run(() => {
        const anchor = tf.scalar(0);
        const pass = new FusedPass(workspace, batch, { anchor, lossScale });
        const { value } = tf.valueAndGrad(() => compute(fusedOps(pass, samples)))(anchor);
        tf.dispose([...pass.residualGradients.values()]);
        return value;
      }),
    update: (update) =>
      gpu.checked(() => {
        selectBackend('webgpu');
        adamW(workspace, update);
      }),
    dispose() {
      slabs.dispose();
      gpu.emptyPool();
    },
  };
}

export function fusedRuntime(gpu: Gpu, variants: Variants, slabBytes = BINDING_BYTES): Runtime {
  return {
    async createNetwork(parameters, capacity) {
      let slabs: Slabs | undefined;
      try {
        return await gpu.checked(() => {
          slabs = new Slabs(gpu, parameters, slabBytes);
          const tables = slabs.allocate(tableRoom(capacity), 1);
          return fusedNetwork({ gpu, variants, slabs, capacity, tables });
        });
      } catch (error) {
        slabs?.dispose();
        throw error;
      }
    },
    takePeakBytes() {
      const peak = gpu.peakBytes;
      gpu.peakBytes = gpu.bytes;
      return peak;
    },
  };
}
