// A generator's samples stay on the GPU, where the next pass looks them up and learns to spot them.
import { defineKernel } from '../../gpu/kernel.ts';
import { sliceRows, type Matrix } from '../../gpu/matrix.ts';
import { GOLDEN_RATIO } from '../../recipe/random.ts';
import { MIX_WGSL } from '../elementwise/dropout-mask.ts';
import { eachQuadGrid, eachQuadWgsl } from '../elementwise/each-quad.ts';
import type { FusedPass } from '../fused-pass.ts';
import { eachLineGrid, eachLineWgsl, eachOwnQuad, type Team } from '../norm/reduction.ts';
import { originalIds, sampleKeys } from './draws.ts';

/** Integer tables that outlast a pass: each token's id, and room for the tokens in that order. */
export interface Samples {
  ids: Matrix;
  order: Matrix;
}

const sampleKernel = defineKernel<Team>(
  'sample',
  (team) =>
    `${MIX_WGSL}
    fn gumbel(key: u32, id: u32) -> f32 {
      let draw = (f32(mixBits(key ^ ((id + 1u) * ${GOLDEN_RATIO}u))) + 0.5) / 4294967296.0;
      // The smallest draws are the winners, and WGSL's log is too coarse near 1 to order them.
      let series = draw * (1.0 + draw * (0.5 + draw * (1.0 / 3.0 + draw / 4.0)));
      return -log(select(-log(max(1.0 - draw, 1e-9)), series, draw < 0.03));
    }` +
    eachLineWgsl(
      team,
      'u.logits_rows',
      `let key = keys[line];
      var best = -1e30;
      var winner = 0u;
      ${eachOwnQuad(
        'logits',
        `let values = peek_logits(line, quad);
        for (var at = 0u; at < 4u; at++) {
          let id = 4u * quad + at;
          let score = values[at] + gumbel(key, id);
          if (id < logits_columns && score > best) { best = score; winner = id; }
        }`,
      )}
      let top = teamMax(vec4f(best), lane).x;
      let chosen = teamMax(vec4f(select(0.0, f32(winner), best == top)), lane).x;
      if (lane == 0u) { ids[targets[line]] = u32(chosen); }`,
    ),
);

/** A token's place in the order is the number of tokens that come before it. */
const sortKernel = defineKernel('sort', () =>
  eachQuadWgsl(
    'u.ids_rows',
    '1u',
    `let own = ids[row];
    var place = 0u;
    for (var other = 0u; other < u.ids_rows; other++) {
      place += u32(ids[other] < own + u32(other < row));
    }
    order[place] = row;`,
  ),
);

const perToken = ({ batch }: FusedPass, table: Matrix): Matrix =>
  sliceRows(table, 0, batch.ids.length);

export const sampledIds = (pass: FusedPass, { ids }: Samples): Matrix => perToken(pass, ids);

/** The tokens by their sampled id, and then by their place in the batch. */
export function sampledOrder(pass: FusedPass, samples: Samples): Matrix {
  const [ids, order] = [sampledIds(pass, samples), perToken(pass, samples.order)];
  const grid = eachQuadGrid({ rows: ids.rows, columns: 1 });
  sortKernel(pass.gpu, undefined, { reads: { ids }, writes: { order }, grid });
  return order;
}

/** Gives a function that samples for a chunk of the targets, from that chunk's logits. */
export function sampler(
  pass: FusedPass,
  samples: Samples,
): (logits: Matrix, chunk: (whole: Matrix) => Matrix) => void {
  const { gpu, batch, variants } = pass;
  const ids = sampledIds(pass, samples);
  gpu.write(ids, originalIds(batch));
  const keys = pass.table('sample keys', () => sampleKeys(batch));
  const targets = pass.table('targets', () => batch.targets);
  return (logits, chunk) =>
    sampleKernel(gpu, variants.team, {
      reads: { logits, keys: chunk(keys), targets: chunk(targets) },
      writes: { ids },
      grid: eachLineGrid(variants.team, logits.rows),
    });
}
