// A record is versioned JSON. A bundle is a record that points at one generation of Blobs.
import { refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from './key-value.ts';

const FORMAT_VERSION = 1;
/** Separates a bundle's key from the keys of its files, so no record's key may hold it. */
const FILE_MARK = '#';

interface Pointer<Value> {
  value: Value;
  generation: number;
  names: string[];
}

export interface Bundle<Value> {
  value: Value;
  files: Map<string, Blob>;
}

export interface OpenBundle<Value> {
  value: Value;
  names: string[];
  file(name: string): Promise<Blob>;
}

export const isNewer = (record: object): boolean =>
  'version' in record && Number(record.version) > FORMAT_VERSION;

/** The key itself, or for a bundle's file the bundle's. */
export const recordKeyOf = (key: string): string => key.split(FILE_MARK)[0];

export async function readRecord<Value>(
  store: KeyValueStore,
  key: string,
): Promise<Value | undefined> {
  const record = await store.get<{ version: number; value: Value }>(key);
  if (record && isNewer(record)) refuse({ code: 'newer-format', key, version: record.version });
  return record?.value;
}

export async function writeRecord(
  store: KeyValueStore,
  key: string,
  value: unknown,
): Promise<void> {
  await readRecord(store, key); // Refuses to overwrite a newer format.
  await store.set(key, { version: FORMAT_VERSION, value });
}

/** The keys of the records and bundles under a prefix. */
export async function recordKeys(store: KeyValueStore, prefix: string): Promise<string[]> {
  return (await store.keys(prefix)).filter((key) => !key.includes(FILE_MARK));
}

// Files are keyed by position, so that a file's name never reaches a path on disk.
const fileKey = (key: string, generation: number, index: number): string =>
  `${key}${FILE_MARK}${generation}-${index}`;

/** Deletes the files that the pointer does not name: older generations and unfinished ones. */
async function sweep(store: KeyValueStore, key: string): Promise<void> {
  const pointer = await readRecord<Pointer<unknown>>(store, key);
  const live = new Set(pointer?.names.map((_, index) => fileKey(key, pointer.generation, index)));
  const dead = (await store.keys(key + FILE_MARK)).filter((stored) => !live.has(stored));
  await Promise.all(dead.map((stored) => store.delete(stored)));
}

/** Until the last write switches the pointer, a crash or a full disk leaves the old bundle whole. */
export async function writeBundle(
  store: KeyValueStore,
  key: string,
  value: unknown,
  files: Iterable<[string, Blob]> | AsyncIterable<[string, Blob]>,
): Promise<void> {
  const generation = ((await readRecord<Pointer<unknown>>(store, key))?.generation ?? 0) + 1;
  const names: string[] = [];
  try {
    for await (const [name, blob] of files) {
      await store.set(fileKey(key, generation, names.length), blob);
      names.push(name);
    }
    await writeRecord(store, key, { value, generation, names });
  } finally {
    await sweep(store, key);
  }
}

/** Reads no file until it is asked for, since a store may hold a Blob in memory. */
export async function openBundle<Value>(
  store: KeyValueStore,
  key: string,
): Promise<OpenBundle<Value> | undefined> {
  const pointer = await readRecord<Pointer<Value>>(store, key);
  if (!pointer) return undefined;
  const { value, generation, names } = pointer;
  const places = new Map(names.map((name, index) => [name, index]));
  const file = async (name: string): Promise<Blob> =>
    (await store.get<Blob>(fileKey(key, generation, places.get(name) ?? -1))) ??
    refuse({ code: 'damaged-record', key });
  return { value, names, file };
}

export async function readBundle<Value>(
  store: KeyValueStore,
  key: string,
): Promise<Bundle<Value> | undefined> {
  const bundle = await openBundle<Value>(store, key);
  if (!bundle) return undefined;
  const files = new Map<string, Blob>();
  // One at a time, since a store may hold a Blob twice while reading it.
  for (const name of bundle.names) files.set(name, await bundle.file(name));
  return { value: bundle.value, files };
}

export async function deleteBundle(store: KeyValueStore, key: string): Promise<void> {
  await readRecord(store, key); // Refuses to delete a newer format.
  await store.delete(key);
  await sweep(store, key);
}

/** With the room that each takes. A bundle whose first write never finished has no value. */
export async function listBundles<Value>(
  store: KeyValueStore,
  prefix: string,
): Promise<{ key: string; bytes: number; value?: Value }[]> {
  const sizes = new Map<string, number>();
  const stored = await store.keys(prefix);
  for (const [index, part] of (await Promise.all(stored.map((key) => store.get(key)))).entries()) {
    const key = recordKeyOf(stored[index]);
    sizes.set(key, (sizes.get(key) ?? 0) + (part instanceof Blob ? part.size : 0));
  }
  return Promise.all(
    [...sizes].map(async ([key, bytes]) => {
      const pointer = await readRecord<Pointer<Value>>(store, key);
      return { key, bytes, value: pointer?.value };
    }),
  );
}
