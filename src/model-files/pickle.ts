// Reads the pickles that torch.save writes, as data: only the names below mean anything.
import { BufferReader, Parser } from 'pickleparser';
import * as v from 'valibot';
import { refuse } from '../recipe/problem.ts';
import { countSchema, shapeSchema } from './stored-tensor.ts';

const storageTypes = new Map([
  ['torch.FloatStorage', { type: 'F32', bytes: 4 }],
  ['torch.HalfStorage', { type: 'F16', bytes: 2 }],
  ['torch.BFloat16Storage', { type: 'BF16', bytes: 2 }],
  ['torch.DoubleStorage', { type: 'F64', bytes: 8 }],
  ['torch.LongStorage', { type: 'I64', bytes: 8 }],
  ['torch.IntStorage', { type: 'I32', bytes: 4 }],
  ['torch.ByteStorage', { type: 'U8', bytes: 1 }],
  ['torch.BoolStorage', { type: 'BOOL', bytes: 1 }],
]);

const storageSchema = v.object({
  key: v.string(),
  type: v.string(),
  bytes: countSchema,
  count: countSchema,
});
export type Storage = v.InferOutput<typeof storageSchema>;

/** Offsets and strides count elements. */
export const pickledTensorSchema = v.object({
  storage: storageSchema,
  offset: countSchema,
  shape: shapeSchema,
  strides: shapeSchema,
});

/** The library would follow a negative length backwards, for ever. */
export class PickleReader extends BufferReader {
  override skip(bytes: number): void {
    if (bytes < 0) throw new RangeError('a length is negative');
    super.skip(bytes);
  }
}

function resolveName(file: string, name: string): (...args: never[]) => unknown {
  if (storageTypes.has(name)) return () => name;
  switch (name) {
    case 'collections.OrderedDict':
      // Python 2 passes the items in.
      return (items?: [unknown, unknown][]) => new Map(items);
    case 'torch._utils._rebuild_tensor_v2':
      return (storage, offset, shape, strides) => ({ storage, offset, shape, strides });
    case 'torch._utils._rebuild_parameter':
      return (tensor) => tensor;
    default:
      refuse({ code: 'pickle-names-code', file, name });
  }
}

/** Reads the next pickle, and adds the storages that it mentions to `storages`. */
export function readPickle(
  file: string,
  reader: PickleReader,
  storages = new Map<string, Storage>(),
): unknown {
  return new Parser({
    unpicklingTypeOfDictionary: 'Map',
    nameResolver: { resolve: (module, name) => resolveName(file, `${module}.${name}`) },
    persistentResolver: {
      resolve(id) {
        const [, typeName, key, , count] = id as unknown as [string, () => string, ...unknown[]];
        const storage = v.parse(storageSchema, { key, count, ...storageTypes.get(typeName()) });
        storages.set(storage.key, storage);
        return storage;
      },
    },
  }).read(reader);
}
