import * as tf from '@tensorflow/tfjs-core';
import { randomStream } from '../../recipe/random.ts';
import { project } from '../linear/plain.ts';
import type { Projection } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';
import { originalIds, sampleKeys } from './draws.ts';

/** With Gumbel noise added, the largest logit is a sample from their softmax. */
export function drawSamples({ batch, samples }: PlainPass, logits: tf.Tensor): void {
  const [values, classes] = [logits.dataSync(), logits.shape[1]!];
  samples.set(originalIds(batch));
  sampleKeys(batch).forEach((key, target) => {
    const random = randomStream(key);
    let best = -Infinity;
    for (let id = 0; id < classes; id++) {
      const score = values[target * classes + id] - Math.log(-Math.log1p(-random()));
      if (score > best) [best, samples[batch.targets[target]]] = [score, id];
    }
  });
}

export function replacedLoss(pass: PlainPass, x: tf.Tensor, projection: Projection): tf.Tensor {
  const logits = project(pass, x, projection);
  const signs = Array.from(originalIds(pass.batch), (id, at) => (pass.samples[at] === id ? 1 : -1));
  return tf.softplus(tf.mul(logits, tf.tensor(signs, logits.shape)));
}
