import type { KeyValueStore } from './key-value.ts';

/** The part of a store whose keys start with `prefix`, as a store of its own. */
export function prefixedStore(store: KeyValueStore, prefix: string): KeyValueStore {
  return {
    get: (key) => store.get(prefix + key),
    set: (key, value) => store.set(prefix + key, value),
    delete: (key) => store.delete(prefix + key),
    keys: async (start) =>
      (await store.keys(prefix + start)).map((key) => key.slice(prefix.length)),
  };
}
