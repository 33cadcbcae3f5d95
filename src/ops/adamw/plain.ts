import * as tf from '@tensorflow/tfjs-core';
import type { ParameterSpec, Slot, Update } from '../ops.ts';
import { BETA_1, BETA_2, biasCorrections, CLIP_EPSILON, EPSILON } from './constants.ts';

export type TrainedParameter = Record<Slot, tf.Variable> & NonNullable<ParameterSpec['training']>;

export function adamW(parameters: TrainedParameter[], update: Update): void {
  const squares = parameters.map(({ gradients }) =>
    tf.tidy(() => tf.sum(tf.square(gradients)).dataSync()[0]),
  );
  const norm = Math.sqrt(squares.reduce((sum, value) => sum + value, 0));
  const clip = Math.min(1, update.maxGradientNorm / (norm + CLIP_EPSILON));
  const corrections = biasCorrections(update.step);
  const blend = (average: tf.Tensor, value: tf.Tensor, beta: number) =>
    tf.add(tf.mul(average, beta), tf.mul(value, 1 - beta));

  for (const { weights, gradients, firstMoments, secondMoments, rateScale, decays } of parameters) {
    tf.tidy(() => {
      const rate = update.learningRate * rateScale;
      const gradient = tf.mul(gradients, clip);
      firstMoments.assign(blend(firstMoments, gradient, BETA_1));
      secondMoments.assign(blend(secondMoments, tf.square(gradient), BETA_2));
      const size = tf.add(tf.sqrt(tf.mul(secondMoments, corrections.second)), EPSILON);
      const change = tf.mul(tf.div(firstMoments, size), rate * corrections.first);
      weights.assign(tf.sub(tf.mul(weights, decays ? 1 - rate * update.weightDecay : 1), change));
      gradients.assign(tf.zerosLike(gradients));
    });
  }
}
