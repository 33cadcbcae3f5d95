import * as tf from '@tensorflow/tfjs-core';
import { dropoutMask } from '../elementwise/dropout-mask.ts';
import type { Dropout } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';

export function attention(
  { batch }: PlainPass,
  qkv: tf.Tensor,
  heads: number,
  dropout: Dropout,
): tf.Tensor {
  const headSize = qkv.shape[1]! / 3 / heads;
  const lengths = batch.windows.map(({ length }) => length);
  // The gradient of `split` fails when there is only one part.
  const windows = lengths.length === 1 ? [qkv] : tf.split(qkv, lengths);
  const outputs = windows.map((window, index) => {
    const { length, dropoutKey } = batch.windows[index];
    const byHead = tf.transpose(tf.reshape(window, [length, 3 * heads, headSize]), [1, 0, 2]);
    const [query, key, value] = tf.split(byHead, 3); // [heads, length, headSize]
    let weights = tf.softmax(tf.mul(tf.matMul(query, key, false, true), headSize ** -0.5));
    if (batch.hasDropout && dropout.rate > 0) {
      const mask = dropoutMask(dropout, dropoutKey, weights.size);
      weights = tf.mul(weights, tf.tensor(mask, weights.shape));
    }
    return tf.reshape(tf.transpose(tf.matMul(weights, value), [1, 0, 2]), [length, -1]);
  });
  return tf.concat(outputs);
}
