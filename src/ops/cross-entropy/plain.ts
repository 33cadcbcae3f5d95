import * as tf from '@tensorflow/tfjs-core';
import { project } from '../linear/plain.ts';
import type { Projection } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';

export function crossEntropy(pass: PlainPass, x: tf.Tensor, projection: Projection): tf.Tensor {
  const logits = project(pass, x, projection);
  const wanted = tf.buffer(logits.shape);
  pass.batch.labels.forEach((label, target) => wanted.set(1, target, label));
  return tf.neg(tf.sum(tf.mul(tf.logSoftmax(logits), wanted.toTensor()), -1, true));
}
