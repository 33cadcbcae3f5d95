import type { Architecture, Head, Weights } from '../src/recipe/architecture.ts';

/** One sequence, special tokens included. For MLM, `ids` are already masked. */
export interface Example {
  ids: Int32Array;
  /** A tag, the word under a mask, or `NO_LABEL`. The loss is the mean over labelled tokens. */
  labels: Int32Array;
}

export type Batch = Example[];

export interface Setup {
  /** Without one, Tagsmith runs on WebAssembly. */
  gpu: GPU | undefined;
  architecture: Architecture;
  head: Head;
  weights: Weights;
  /** Every batch that will be given, so that buffers can be sized once. */
  batches: Batch[];
  /** False if only `predict` will be called. */
  training: boolean;
}

/** Both calls resolve once the GPU has finished all their work. */
export interface Contestant {
  /** Forward, backward, clipping and AdamW. Gives the loss before the update. */
  step?(batch: Batch): Promise<number>;
  /** Runs the NER model without dropout and reads its result back. */
  predict?(batch: Batch): Promise<unknown>;
}

export type OpenContestant = (setup: Setup) => Promise<Contestant>;
