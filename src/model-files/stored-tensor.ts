import * as v from 'valibot';
import { elementCount } from '../recipe/architecture.ts';
import { refuse } from '../recipe/problem.ts';
import { allFinite, floatTypes, type FloatType } from './floats.ts';

export const countSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const shapeSchema = v.pipe(v.array(countSchema), v.maxLength(8));

/** A tensor in a weight file, not yet read. */
export interface StoredTensor {
  file: string;
  name: string;
  /** As named in safetensors. */
  type: string;
  shape: number[];
  /** In elements. Row-major if left out. */
  strides?: number[];
  /** From its first element to its last. */
  data: Blob;
}

function inRowOrder(stored: Float32Array, shape: number[], strides: number[]): Float32Array {
  const rowMajor = shape.every(
    (size, axis) => size === 1 || strides[axis] === elementCount(shape.slice(axis + 1)),
  );
  if (rowMajor) return stored;
  return new Float32Array(elementCount(shape)).map((_, index) => {
    let source = 0;
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      source += (index % shape[axis]) * strides[axis];
      index = Math.floor(index / shape[axis]);
    }
    return stored[source];
  });
}

export function floatTypeOf({ file, name, type }: StoredTensor): FloatType {
  return floatTypes.get(type) ?? refuse({ code: 'tensor-type', file, tensor: name, type });
}

export async function readTensor(tensor: StoredTensor): Promise<Float32Array> {
  const { file, name, shape, strides, data } = tensor;
  const stored = floatTypeOf(tensor).decode(await data.arrayBuffer());
  if (!allFinite(stored)) {
    refuse({ code: 'tensor-damaged', file, tensor: name, reason: 'it holds NaN or infinity' });
  }
  return strides ? inRowOrder(stored, shape, strides) : stored;
}
