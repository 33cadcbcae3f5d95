// What the fused ops share while they work through one batch: tensors, index tables and the tape.
import * as tf from '@tensorflow/tfjs-core';
import type { Gpu } from '../gpu/device.ts';
import { ALIGNED_VALUES, roundUp, sliceRows, type Matrix } from '../gpu/matrix.ts';
import type { Batch } from './batch.ts';
import type { Dropout } from './ops.ts';
import type { Shard, Slabs } from './slabs.ts';
import type { Variants } from './tuning/variants.ts';

export interface Workspace {
  gpu: Gpu;
  variants: Variants;
  slabs: Slabs;
  capacity: number;
  /** One column of room for a batch's index tables. */
  tables: Matrix;
}

/** Keeps tensors for the backward pass. Undefined where none will follow. */
export type Save = ((tensors: tf.Tensor[]) => void) | undefined;

const MOST_TABLES = 16;
/** The longest table has three values for each window, and a window may be one token. */
const tableLength = (capacity: number): number => roundUp(3 * capacity, ALIGNED_VALUES);
export const tableRoom = (capacity: number): number => MOST_TABLES * tableLength(capacity);

export class FusedPass {
  readonly gpu: Gpu;
  readonly variants: Variants;
  /** Residual gradients that `norm` leaves for the next matmul to add to, by their input's id. */
  readonly residualGradients = new Map<number, tf.Tensor>();
  private readonly taped = new WeakSet<tf.Tensor>();
  private readonly tables = new Map<string, Matrix>();

  /** Parameters are off the tape, so in training a dummy `anchor` gives it an input. */
  constructor(
    private readonly workspace: Workspace,
    readonly batch: Batch,
    readonly training?: { anchor: tf.Tensor; lossScale: number },
  ) {
    ({ gpu: this.gpu, variants: this.variants } = workspace);
  }

  shards(name: string): Shard[] {
    return this.workspace.slabs.shards(name);
  }

  parameter(name: string): Shard {
    return this.shards(name)[0];
  }

  trains(name: string): boolean {
    return this.parameter(name).gradients !== undefined;
  }

  create(rows: number, columns: number, capacity = this.workspace.capacity): tf.Tensor {
    return this.gpu.createTensor(rows, columns, capacity);
  }

  /** A tensor with as many rows as `x`. */
  createLike(x: tf.Tensor, columns = x.shape[1]!): tf.Tensor {
    return this.create(this.gpu.matrix(x).rows, columns);
  }

  readonly matrix = (tensor: tf.Tensor): Matrix => this.gpu.matrix(tensor);

  /** Uploads a table of indices, once a batch. */
  table(name: string, build: () => ArrayLike<number>): Matrix {
    if (!this.tables.has(name)) {
      const values = Int32Array.from(build());
      const start = this.tables.size * tableLength(this.workspace.capacity);
      const rows = sliceRows(this.workspace.tables, start, values.length);
      this.gpu.write(rows, values);
      this.tables.set(name, { ...rows, integers: true, rowsVary: true });
    }
    return this.tables.get(name)!;
  }

  /** A tensor like `dy` to hold the gradient of `input` until the matmul that read it takes it. */
  leaveResidualGradient(input: tf.Tensor, dy: tf.Tensor): tf.Tensor {
    const gradient = tf.keep(this.createLike(dy));
    this.residualGradients.set(input.id, gradient);
    return gradient;
  }

  /** Undefined where the dropout does nothing. */
  active(dropout: Dropout | undefined): Dropout | undefined {
    return this.batch.hasDropout && dropout?.rate ? dropout : undefined;
  }

  /**
   * Runs an op, and puts it on the tape if it or anything before it trains. What it saved is freed
   * as soon as its gradient is done, where the tape would hold it to the end.
   */
  record(
    x: tf.Tensor | undefined,
    trains: boolean,
    forward: (save: Save) => tf.Tensor,
    backward: (dy: tf.Tensor, saved: tf.Tensor[]) => tf.Tensor | undefined,
  ): tf.Tensor {
    const follows = x !== undefined && this.taped.has(x);
    if (!this.training || !(follows || trains)) return tf.tidy(() => forward(undefined));
    const y = tf.customGrad((_, save) => ({
      value: forward(save as tf.GradSaveFunc),
      gradFunc: (dy, saved) => {
        const dx = tf.tidy(() => backward(dy, saved));
        tf.dispose([dy, ...saved]);
        return follows ? dx! : tf.scalar(0);
      },
    }))(follows ? x : this.training.anchor);
    this.taped.add(y);
    return y;
  }
}
