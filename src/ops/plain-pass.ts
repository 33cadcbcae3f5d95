import type { Tensor } from '@tensorflow/tfjs-core';
import type { Batch } from './batch.ts';

/** What the plain definitions share while they work through one batch. */
export interface PlainPass {
  batch: Batch;
  /** Each token's id after sampling. It outlasts the pass. */
  samples: Int32Array;
  parameter(name: string): Tensor;
}
