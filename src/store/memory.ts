import type { KeyValueStore } from './key-value.ts';

// Values are copied, as a disk would copy them. Blobs cannot change.
const copy = (value: unknown): unknown => (value instanceof Blob ? value : structuredClone(value));

export function memoryStore(): KeyValueStore {
  const values = new Map<string, unknown>();
  return {
    get: async <Value>(key: string) => copy(values.get(key)) as Value | undefined,
    set: async (key, value) => void values.set(key, copy(value)),
    delete: async (key) => void values.delete(key),
    keys: async (prefix) => [...values.keys()].filter((key) => key.startsWith(prefix)).sort(),
  };
}
