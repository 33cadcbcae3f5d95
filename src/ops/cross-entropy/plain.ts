import * as tf from '@tensorflow/tfjs-core';
import { project } from '../linear/plain.ts';
import type { Projection } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';
import { drawSamples } from '../sample/plain.ts';

export function crossEntropy(
  pass: PlainPass,
  x: tf.Tensor,
  projection: Projection,
  sample = false,
): tf.Tensor {
  const logits = project(pass, x, projection);
  if (sample) drawSamples(pass, logits);
  const wanted = tf.buffer(logits.shape);
  pass.batch.labels.forEach((label, target) => wanted.set(1, target, label));
  return tf.neg(tf.sum(tf.mul(tf.logSoftmax(logits), wanted.toTensor()), -1, true));
}
