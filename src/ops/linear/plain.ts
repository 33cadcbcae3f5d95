import * as tf from '@tensorflow/tfjs-core';
import type { Projection } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';

/** x w^T. WebAssembly's matmul is over ten times slower with transpose flags, so none is used. */
const timesTransposed = tf.customGrad((...inputs) => {
  const [x, w, save] = inputs as [tf.Tensor, tf.Tensor, tf.GradSaveFunc];
  save([x, w]);
  return {
    value: tf.matMul(x, tf.transpose(w)),
    gradFunc: (dy, [savedX, savedW]) =>
      tf.tidy(() => [tf.matMul(dy, savedW), tf.matMul(tf.transpose(dy), savedX)]),
  };
});

export const project = (pass: PlainPass, x: tf.Tensor, { weight, bias }: Projection): tf.Tensor =>
  tf.add(timesTransposed(x, pass.parameter(weight)), pass.parameter(bias));

export const linear = (pass: PlainPass, x: tf.Tensor, layer: string): tf.Tensor =>
  project(pass, x, { weight: `${layer}.weight`, bias: `${layer}.bias` });
