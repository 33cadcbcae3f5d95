import type { Tensor } from '@tensorflow/tfjs-core';
import { defineKernel, type Launch } from '../../gpu/kernel.ts';
import { reshape } from '../../gpu/matrix.ts';
import { dropoutUniforms } from '../elementwise/dropout-mask.ts';
import type { FusedPass } from '../fused-pass.ts';
import type { Dropout } from '../ops.ts';
import { attentionWgsl, type AttentionPass } from './wgsl.ts';

const kernel = defineKernel('attention', attentionWgsl);

export function attention(pass: FusedPass, qkv: Tensor, heads: number, settings: Dropout): Tensor {
  const tile = pass.variants.attention;
  const headSize = qkv.shape[1]! / 3 / heads;
  const dropout = pass.active(settings);
  const windows = pass.table('windows', () =>
    pass.batch.windows.flatMap(({ start, length, dropoutKey }) => [start, length, dropoutKey]),
  );
  const longest = pass.batch.windows.reduce((most, { length }) => Math.max(most, length), 0);
  const grid = [Math.ceil(longest / tile.threads), heads, pass.batch.windows.length];
  const byHead = (tensor: Tensor, columns = headSize) => reshape(pass.matrix(tensor), columns);
  const launch = (which: AttentionPass, reads: Launch['reads'], writes: Launch['writes']): void =>
    kernel(
      pass.gpu,
      { pass: which, tile, heads, headSize, dropout: !!dropout },
      { reads: { ...reads, windows }, writes, ...dropoutUniforms(dropout), grid },
    );

  return pass.record(
    qkv,
    false,
    (save) => {
      const y = pass.createLike(qkv, heads * headSize);
      const stats = save && pass.createLike(qkv, 4 * heads);
      launch(
        'forward',
        { qkv: byHead(qkv) },
        { y: byHead(y), statistics: stats && byHead(stats, 4) },
      );
      save?.([qkv, y, stats!]);
      return y;
    },
    (dy, [input, y, stats]) => {
      const dInput = pass.createLike(input);
      const [dqkv, statistics] = [byHead(dInput), byHead(stats, 4)];
      const reads = { qkv: byHead(input), dy: byHead(dy) };
      launch('query', { ...reads, y: byHead(y) }, { dqkv, statistics });
      const rest: AttentionPass[] = tile.joint ? ['keyAndValue'] : ['key', 'value'];
      for (const which of rest) launch(which, { ...reads, statistics }, { dqkv });
      return dInput;
    },
  );
}
