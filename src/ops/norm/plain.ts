import * as tf from '@tensorflow/tfjs-core';
import { dropout } from '../elementwise/plain.ts';
import type { Residual } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';

export function norm(
  pass: PlainPass,
  x: tf.Tensor,
  layer: string,
  epsilon: number,
  residual?: Residual,
): tf.Tensor {
  const sum = residual ? tf.add(dropout(pass, x, residual.dropout), residual.input) : x;
  const centred = tf.sub(sum, tf.mean(sum, -1, true));
  const variance = tf.mean(tf.square(centred), -1, true);
  const normalised = tf.mul(centred, tf.rsqrt(tf.add(variance, epsilon)));
  const scaled = tf.mul(normalised, pass.parameter(`${layer}.weight`));
  return tf.add(scaled, pass.parameter(`${layer}.bias`));
}
