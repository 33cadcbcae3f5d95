import * as tf from '@tensorflow/tfjs-core';
import type { Lookup } from '../ops.ts';
import type { PlainPass } from '../plain-pass.ts';
import { lookupRows } from './lookup.ts';

/** The stock gradient of `gather` needs a kernel that the WebAssembly backend lacks. */
function gather(source: tf.Tensor, rows: Int32Array): tf.Tensor {
  const indices = (shape: number[]) => tf.tensor(rows, shape, 'int32');
  return tf.customGrad(() => ({
    value: tf.gather(source, indices([rows.length])),
    gradFunc: (dy) => tf.scatterND(indices([rows.length, 1]), dy, source.shape),
  }))(source);
}

const rowsOf = ({ batch, samples }: PlainPass, lookup: Lookup): Int32Array =>
  lookup.by === 'sample' ? samples.slice(0, batch.ids.length) : lookupRows(batch, lookup);

export const embed = (pass: PlainPass, lookups: Lookup[]): tf.Tensor =>
  lookups
    .map((lookup) => gather(pass.parameter(lookup.table), rowsOf(pass, lookup)))
    .reduce((sum, rows) => tf.add(sum, rows));

export const selectTargets = (pass: PlainPass, x: tf.Tensor): tf.Tensor =>
  gather(x, pass.batch.targets);
