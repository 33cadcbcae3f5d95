// What the encoder is written against. `fused.ts` and `plain.ts` are the two implementations.
import type { Tensor } from '@tensorflow/tfjs-core';
import type { Activation } from '../recipe/architecture.ts';
import type { Batch } from './batch.ts';

/** `site` tells one use of dropout from another within a step. */
export interface Dropout {
  rate: number;
  site: number;
}

/**
 * A table to look each token up in: by its id, by its position from `firstRow`, or one fixed row.
 * `sample` is the id, but for a target the class that the pass before drew for it.
 */
export interface Lookup {
  table: string;
  by: 'id' | 'sample' | 'position' | 'nothing';
  firstRow?: number;
}

/** The names of a weight [outputs, inputs] and a bias [outputs]. */
export interface Projection {
  weight: string;
  bias: string;
}

/** `input` must also be the input of a `linear` or `feedForward` that leads to the same norm. */
export interface Residual {
  input: Tensor;
  dropout: Dropout;
}

/** Operations on one batch. A tensor has a row for each token, or after `selectTargets` each target. */
export interface Ops {
  /** The sum of the rows looked up. */
  embed(lookups: Lookup[]): Tensor;
  linear(x: Tensor, layer: string): Tensor;
  feedForward(x: Tensor, expand: string, activation: Activation, contract: string): Tensor;
  activate(x: Tensor, activation: Activation): Tensor;
  dropout(x: Tensor, dropout: Dropout): Tensor;
  /** Self-attention within each window: [tokens, 3 * hidden] -> [tokens, hidden]. */
  attention(qkv: Tensor, heads: number, dropout: Dropout): Tensor;
  /** layerNorm(x), or layerNorm(dropout(x) + residual). */
  norm(x: Tensor, layer: string, epsilon: number, residual?: Residual): Tensor;
  selectTargets(x: Tensor): Tensor;
  logits(x: Tensor, projection: Projection): Tensor;
  /**
   * Each target's loss against its label, [targets, 1]. The last op of a training pass. With
   * `sample`, it also draws a class for each target from its softmax, for the next pass to use.
   */
  crossEntropy(x: Tensor, projection: Projection, sample?: boolean): Tensor;
  /** Each token's loss, by one logit, at telling whether a wrong class was drawn for it. */
  replacedLoss(x: Tensor, projection: Projection): Tensor;
}

export interface ParameterSpec {
  name: string;
  shape: number[];
  /** Absent for a frozen parameter, which has no gradient and no optimiser state. */
  training?: { rateScale: number; decays: boolean };
}

export type Slot = 'weights' | 'gradients' | 'firstMoments' | 'secondMoments';

export interface Update {
  /** Counted from 1. */
  step: number;
  learningRate: number;
  weightDecay: number;
  maxGradientNorm: number;
}

export type Computation = (ops: Ops) => Tensor;

/**
 * Parameters, and the means to compute with them. Calls take effect in the order they are made,
 * whether or not their promises are awaited first.
 */
export interface Network {
  write(name: string, values: Float32Array, slot?: Slot): Promise<void>;
  read(name: string, slot?: Slot): Promise<Float32Array>;
  /** Runs without saving anything for a backward pass. */
  forward(batch: Batch, compute: Computation): Promise<Float32Array>;
  /** Gives the losses, and adds the gradient of `lossScale` times their sum to the parameters'. */
  backward(batch: Batch, compute: Computation, lossScale: number): Promise<Float32Array>;
  /** Clips the gradients, takes one AdamW step and zeroes them. */
  update(update: Update): Promise<void>;
  dispose(): void;
}

export interface Runtime {
  /** `capacity` is the most tokens that a batch will hold. */
  createNetwork(parameters: ParameterSpec[], capacity: number): Promise<Network>;
  /** The most GPU memory in use since the last call. */
  takePeakBytes(): number;
}
