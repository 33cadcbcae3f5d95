import * as v from 'valibot';
import { elementCount } from '../recipe/architecture.ts';
import { refuse } from '../recipe/problem.ts';
import { bytesOf } from './file-reading.ts';
import { floatTypes, toHalves } from './floats.ts';
import { countSchema, shapeSchema, type StoredTensor } from './stored-tensor.ts';

const LENGTH_BYTES = 8;
const LARGEST_HEADER = 100_000_000;

const headerSchema = v.record(
  v.string(),
  v.object({
    dtype: v.string(),
    shape: shapeSchema,
    data_offsets: v.tuple([countSchema, countSchema]),
  }),
);

/** Reads and checks the header alone. */
export async function indexSafetensors(file: string, blob: Blob): Promise<StoredTensor[]> {
  if (blob.size < LENGTH_BYTES) refuse({ code: 'weights-truncated', file, tensor: 'its header' });
  const headerBytes = Number((await bytesOf(blob, 0, LENGTH_BYTES)).getBigUint64(0, true));
  if (headerBytes > LARGEST_HEADER) throw new Error('it has no safetensors header');
  const dataStart = LENGTH_BYTES + headerBytes;
  if (dataStart > blob.size) refuse({ code: 'weights-truncated', file, tensor: 'its header' });
  const { __metadata__, ...header } = JSON.parse(await blob.slice(LENGTH_BYTES, dataStart).text());

  const entries = Object.entries(v.parse(headerSchema, header)).sort(
    ([, { data_offsets: a }], [, { data_offsets: b }]) => a[0] - b[0] || a[1] - b[1],
  );
  let previousEnd = 0;
  return entries.map(([name, { dtype: type, shape, data_offsets }]) => {
    const [start, end] = data_offsets;
    const damaged = (reason: string): never =>
      refuse({ code: 'tensor-damaged', file, tensor: name, reason });
    const bytes = floatTypes.get(type)?.bytes;
    if (start !== previousEnd) damaged('it does not start where the one before it ends');
    if (end < start || (bytes && end - start !== bytes * elementCount(shape))) {
      damaged(`its ${end - start} bytes do not fit the shape [${shape}]`);
    }
    if (dataStart + end > blob.size) refuse({ code: 'weights-truncated', file, tensor: name });
    previousEnd = end;
    return { file, name, type, shape, data: blob.slice(dataStart + start, dataStart + end) };
  });
}

export type Precision = 'f32' | 'f16';

export interface NamedTensor {
  name: string;
  shape: number[];
  values: Float32Array;
}

/** Each tensor becomes a Blob as it comes, so only one is on the heap at a time. */
export async function writeSafetensors(
  tensors: AsyncIterable<NamedTensor> | Iterable<NamedTensor>,
  precision: Precision,
): Promise<Blob> {
  const header: Record<string, unknown> = { __metadata__: { format: 'pt' } };
  const parts: Blob[] = [];
  let end = 0;
  for await (const { name, shape, values } of tensors) {
    const part = new Blob([
      precision === 'f16' ? toHalves(values) : (values as Float32Array<ArrayBuffer>),
    ]);
    const data_offsets = [end, (end += part.size)];
    header[name] = { dtype: precision.toUpperCase(), shape, data_offsets };
    parts.push(part);
  }
  const json = new Blob([JSON.stringify(header)]);
  const alignment = ' '.repeat(-json.size & 7);
  const length = BigUint64Array.of(BigInt(json.size + alignment.length));
  return new Blob([length, json, alignment, ...parts]);
}
