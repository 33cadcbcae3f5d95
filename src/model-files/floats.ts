const LARGEST_HALF = 65504;
const SMALLEST_HALF = 2 ** -24;
const INFINITE_HALF = 0x7c00;

function halfValue(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return NaN;
  const magnitude = exponent === 0 ? fraction : (0x400 + fraction) * 2 ** (exponent - 1);
  return (bits & 0x8000 ? -magnitude : magnitude) * SMALLEST_HALF;
}

let halfValues: Float32Array | undefined;

function fromHalves(buffer: ArrayBuffer): Float32Array {
  const table = (halfValues ??= new Float32Array(2 ** 16).map((_, bits) => halfValue(bits)));
  const halves = new Uint16Array(buffer);
  const values = new Float32Array(halves.length);
  for (let index = 0; index < values.length; index++) values[index] = table[halves[index]];
  return values;
}

function fromBrainFloats(buffer: ArrayBuffer): Float32Array {
  const bits = new Uint32Array(new Uint16Array(buffer));
  for (let index = 0; index < bits.length; index++) bits[index] <<= 16;
  return new Float32Array(bits.buffer);
}

/** Rounds to the nearest f16, ties to even, and saturates. Node 20 has no Float16Array. */
export function toHalves(values: Float32Array): Uint16Array<ArrayBuffer> {
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const halves = new Uint16Array(values.length);
  const scratch = new Float32Array(1);
  const scratchBits = new Uint32Array(scratch.buffer);
  for (let index = 0; index < values.length; index++) {
    const magnitude = bits[index] & 0x7fffffff;
    let half = INFINITE_HALF - 1;
    if (magnitude < 0x38800000) {
      // Adding one half makes the processor round to a multiple of the smallest f16.
      scratch[0] = Math.abs(values[index]) + 0.5;
      half = scratchBits[0] - 0x3f000000;
    } else if (Math.abs(values[index]) < LARGEST_HALF) {
      half = (magnitude - 0x38000000 + 0xfff + ((magnitude >> 13) & 1)) >> 13;
    }
    halves[index] = half | ((bits[index] >>> 16) & 0x8000);
  }
  return halves;
}

export interface FloatType {
  bytes: number;
  decode(buffer: ArrayBuffer): Float32Array;
}

/** By their names in safetensors. */
export const floatTypes = new Map<string, FloatType>([
  ['F32', { bytes: 4, decode: (buffer) => new Float32Array(buffer) }],
  ['F16', { bytes: 2, decode: fromHalves }],
  ['BF16', { bytes: 2, decode: fromBrainFloats }],
]);

/** One NaN or infinity spoils the sum, which is quicker than testing each value. */
export function allFinite(values: Float32Array): boolean {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return Number.isFinite(sum);
}
