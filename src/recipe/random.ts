/** A 32-bit integer mixer (Chris Wellons's lowbias32). The dropout kernels use the same one. */
export function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return (value ^ (value >>> 16)) >>> 0;
}

export const GOLDEN_RATIO = 0x9e3779b9;

/** All randomness is a hash of where it is used, so that a resumed run draws the same numbers. */
export function hash(...parts: (number | string)[]): number {
  let state = 0;
  for (const part of parts) {
    const value = typeof part === 'number' ? part : hash(...new TextEncoder().encode(part));
    state = mix((state + GOLDEN_RATIO) ^ mix(value));
  }
  return state;
}

/** Draws from [0, 1). */
export function randomStream(key: number): () => number {
  let index = 0;
  return () => mix(key ^ Math.imul(++index, GOLDEN_RATIO)) / 2 ** 32;
}

export function shuffled<Item>(items: Iterable<Item>, key: number): Item[] {
  const random = randomStream(key);
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
