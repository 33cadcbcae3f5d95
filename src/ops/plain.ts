// The ops in ordinary TensorFlow.js, on WebAssembly: the oracle that the kernels are tested
// against, and what runs where there is no WebGPU.
import * as tf from '@tensorflow/tfjs-core';
import { selectBackend, startWasmBackend } from '../gpu/backend.ts';
import { adamW, type TrainedParameter } from './adamw/plain.ts';
import { attention } from './attention/plain.ts';
import type { Batch } from './batch.ts';
import { crossEntropy } from './cross-entropy/plain.ts';
import { activate, dropout } from './elementwise/plain.ts';
import { linear, project } from './linear/plain.ts';
import { norm } from './norm/plain.ts';
import type { Network, Ops, ParameterSpec, Runtime, Slot } from './ops.ts';
import type { PlainPass } from './plain-pass.ts';
import { embed, selectTargets } from './rows/plain.ts';
import { replacedLoss } from './sample/plain.ts';

const plainOps = (pass: PlainPass): Ops => ({
  embed: embed.bind(null, pass),
  linear: linear.bind(null, pass),
  feedForward: (x, expand, activation, contract) =>
    linear(pass, activate(linear(pass, x, expand), activation), contract),
  activate,
  dropout: dropout.bind(null, pass),
  attention: attention.bind(null, pass),
  norm: norm.bind(null, pass),
  selectTargets: selectTargets.bind(null, pass),
  logits: project.bind(null, pass),
  crossEntropy: crossEntropy.bind(null, pass),
  replacedLoss: replacedLoss.bind(null, pass),
});

/** Does the work at once, then lets a turn of the event loop pass, so that a stop can arrive. */
async function run<Result extends tf.TensorContainer>(work: () => Result): Promise<Result> {
  selectBackend('wasm');
  const result = tf.tidy(work);
  // A message, because hidden tabs throttle timers.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  return result;
}

const valuesOf = (tensor: tf.Tensor): Float32Array => tensor.dataSync<'float32'>();

function plainNetwork(specs: ParameterSpec[], capacity: number): Network {
  selectBackend('wasm');
  const variables: tf.Variable[] = [];
  const trained: TrainedParameter[] = [];
  const byName = new Map<string, Partial<Record<Slot, tf.Variable>>>();
  for (const { name, shape, training } of specs) {
    const zeros = () => variables[variables.push(tf.tidy(() => tf.variable(tf.zeros(shape)))) - 1];
    const weights = zeros();
    const state = training && {
      weights,
      gradients: zeros(),
      firstMoments: zeros(),
      secondMoments: zeros(),
    };
    if (state) trained.push({ ...state, ...training });
    byName.set(name, state ?? { weights });
  }
  const variable = (name: string, slot: Slot = 'weights') => byName.get(name)![slot]!;
  const samples = new Int32Array(capacity);
  const opsOn = (batch: Batch) => plainOps({ batch, samples, parameter: variable });

  return {
    write: (name, values, slot) =>
      run(() => variable(name, slot).assign(tf.tensor(values, variable(name).shape))),
    read: (name, slot) => run(() => valuesOf(variable(name, slot))),
    forward: (batch, compute) => run(() => valuesOf(compute(opsOn(batch)))),
    backward: (batch, compute, lossScale) =>
      run(() => {
        let losses!: Float32Array;
        const { grads } = tf.variableGrads(
          () => {
            const result = compute(opsOn(batch));
            losses = valuesOf(result);
            return tf.mul<tf.Scalar>(tf.sum(result), lossScale);
          },
          trained.map(({ weights }) => weights),
        );
        for (const { weights, gradients } of trained) {
          const gradient = grads[weights.name];
          if (gradient) tf.tidy(() => gradients.assign(tf.add(gradients, gradient)));
        }
        return losses;
      }),
    update: (update) => run(() => adamW(trained, update)),
    dispose: () => tf.dispose(variables),
  };
}

export async function plainRuntime(wasmPaths?: Record<string, string>): Promise<Runtime> {
  await startWasmBackend(wasmPaths);
  return {
    createNetwork: async (specs, capacity) => plainNetwork(specs, capacity),
    takePeakBytes: () => 0,
  };
}
