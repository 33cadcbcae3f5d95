// A dropout mask is a hash of window, site and index: it is recomputed, never stored, and does not
// depend on how windows are packed. The two functions here give the same masks.
import type { Launch } from '../../gpu/kernel.ts';
import type { Matrix } from '../../gpu/matrix.ts';
import { GOLDEN_RATIO, mix } from '../../recipe/random.ts';
import type { FusedPass } from '../fused-pass.ts';
import type { Dropout } from '../ops.ts';

const threshold = (rate: number): number => Math.floor(rate * 2 ** 32);

/** Factors for the first `count` values of a window: 0 where dropped. */
export function dropoutMask(
  { rate, site }: Dropout,
  windowKey: number,
  count: number,
): Float32Array {
  const key = mix(windowKey + Math.imul(site, GOLDEN_RATIO));
  const [least, factor] = [threshold(rate), 1 / (1 - rate)];
  const mask = new Float32Array(count);
  for (let index = 0; index < count; index++) {
    if (mix(key ^ Math.imul(index, GOLDEN_RATIO)) >= least) mask[index] = factor;
  }
  return mask;
}

export const MIX_WGSL = `
  fn mixBits(value: u32) -> u32 {
    var bits = (value ^ (value >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
  }`;

export const DROPOUT_WGSL = `${MIX_WGSL}
  fn siteKey(windowKey: u32) -> u32 { return mixBits(windowKey + u.site * ${GOLDEN_RATIO}u); }
  fn keep(key: u32, index: u32) -> f32 {
    return select(0.0, u.keptFactor, mixBits(key ^ (index * ${GOLDEN_RATIO}u)) >= u.threshold);
  }`;

/** Defines `maskOf(row)` and `keepQuad(mask, quad)`, over the table that `tokenPlaces` gives. */
export const tokenDropoutWgsl = (columns: string): string => `${DROPOUT_WGSL}
  fn maskOf(row: u32) -> vec2u {
    return vec2u(siteKey(places[2u * row]), places[2u * row + 1u] * ${columns});
  }
  fn keepQuad(mask: vec2u, quad: u32) -> vec4f {
    let at = mask.y + 4u * quad;
    return vec4f(keep(mask.x, at), keep(mask.x, at + 1u), keep(mask.x, at + 2u), keep(mask.x, at + 3u));
  }`;

/** Each token's window key and position. */
export const tokenPlaces = (pass: FusedPass): Matrix =>
  pass.table('places', () =>
    pass.batch.windows.flatMap(({ length, dropoutKey }) =>
      Array.from({ length: 2 * length }, (_, i) => (i % 2 ? i >> 1 : dropoutKey)),
    ),
  );

export const dropoutUniforms = (
  { rate, site }: Dropout = { rate: 0, site: 0 },
): Pick<Launch, 'integers' | 'floats'> => ({
  integers: { site, threshold: threshold(rate) },
  floats: { keptFactor: 1 / (1 - rate) },
});
