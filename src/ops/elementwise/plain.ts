import * as tf from '@tensorflow/tfjs-core';
import type { Activation } from '../../recipe/architecture.ts';
import type { Dropout } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';
import { TANH_GELU } from './activation.ts';
import { dropoutMask } from './dropout-mask.ts';

export function activate(x: tf.Tensor, activation: Activation): tf.Tensor {
  if (activation === 'relu') return tf.relu(x);
  const sigmoidal =
    activation === 'gelu'
      ? tf.erf(tf.mul(x, Math.SQRT1_2))
      : tf.tanh(
          tf.mul(tf.add(x, tf.mul(tf.mul(tf.square(x), x), TANH_GELU.cubic)), TANH_GELU.scale),
        );
  return tf.mul(tf.mul(x, 0.5), tf.add(sigmoidal, 1));
}

export function dropout({ batch }: PlainPass, x: tf.Tensor, settings: Dropout): tf.Tensor {
  if (!batch.hasDropout || settings.rate === 0) return x;
  const width = x.shape[1]!;
  const mask = new Float32Array(x.size);
  for (const { start, length, dropoutKey } of batch.windows) {
    mask.set(dropoutMask(settings, dropoutKey, length * width), start * width);
  }
  return tf.mul(x, tf.tensor(mask, x.shape));
}
