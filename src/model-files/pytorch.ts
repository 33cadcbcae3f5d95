// Finds the tensors of a pytorch_model.bin, in the zip format or the one before PyTorch 1.6.
import * as v from 'valibot';
import { elementCount } from '../recipe/architecture.ts';
import { refuse } from '../recipe/problem.ts';
import { bytesOf } from './file-reading.ts';
import { pickledTensorSchema, PickleReader, readPickle, type Storage } from './pickle.ts';
import type { StoredTensor } from './stored-tensor.ts';
import { isZip, storedZipFiles } from './zip.ts';

/** Far above real use: a 24-layer model's pickle takes 70 kB. */
const LARGEST_PICKLE = 4 * 2 ** 20;
const LEGACY_MAGIC = 0x1950a86a20f9469cn;
const COUNT_BYTES = 8;

interface Checkpoint {
  state: unknown;
  /** The bytes of each storage, by its key. */
  data: Map<string, Blob>;
}

const pickleReader = async (blob: Blob): Promise<PickleReader> =>
  new PickleReader(new Uint8Array(await blob.slice(0, LARGEST_PICKLE).arrayBuffer()));

async function openZipped(file: string, blob: Blob): Promise<Checkpoint> {
  const data = new Map<string, Blob>();
  let pickle: Blob | undefined;
  for (const [path, content] of await storedZipFiles(blob)) {
    const [, name, key] = path.split('/');
    if (name === 'data.pkl') pickle = content;
    if (name === 'data') data.set(key, content);
  }
  if (!pickle) throw new Error('it holds no data.pkl');
  return { state: readPickle(file, await pickleReader(pickle)), data };
}

/** Five pickles (magic number, version, platform, state, storage keys), then the storages. */
async function openLegacy(file: string, blob: Blob): Promise<Checkpoint> {
  const reader = await pickleReader(blob);
  // The magic number is too long for the library, so its pickle is stepped over.
  const start = await bytesOf(blob, 0, 15);
  if (start.byteLength < 15 || start.getBigUint64(6, true) !== LEGACY_MAGIC) {
    readPickle(file, reader); // A bare pickle that names code is refused as that.
    throw new Error('it was not written by torch.save');
  }
  reader.skip(15);
  const storages = new Map<string, Storage>();
  const [, , state, keys] = Array.from({ length: 4 }, () => readPickle(file, reader, storages));
  const data = new Map<string, Blob>();
  let end = reader.position;
  for (const key of v.parse(v.array(v.string()), keys)) {
    const storage = storages.get(key);
    if (!storage) throw new Error(`no tensor uses storage ${key}`);
    data.set(
      key,
      blob.slice(end + COUNT_BYTES, (end += COUNT_BYTES + storage.count * storage.bytes)),
    );
  }
  return { state, data };
}

export async function indexPytorch(file: string, blob: Blob): Promise<StoredTensor[]> {
  const { state, data } = await ((await isZip(blob)) ? openZipped : openLegacy)(file, blob);
  if (!(state instanceof Map)) throw new Error('it holds no state_dict');

  return [...v.parse(v.map(v.string(), pickledTensorSchema), state)].map(([name, tensor]) => {
    const { storage, offset, shape, strides } = tensor;
    const reach = shape.reduce((sum, size, axis) => sum + (size - 1) * strides[axis], 1);
    if (!(offset + reach <= storage.count && elementCount(shape) <= reach)) {
      refuse({ code: 'tensor-damaged', file, tensor: name, reason: 'it does not fit its storage' });
    }
    const bytes = data.get(storage.key);
    if (bytes?.size !== storage.count * storage.bytes) {
      refuse({ code: 'weights-truncated', file, tensor: name });
    }
    const own = bytes.slice(offset * storage.bytes, (offset + reach) * storage.bytes);
    return { file, name, type: storage.type, shape, strides, data: own };
  });
}
