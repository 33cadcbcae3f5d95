import { createStore, del, get, promisifyRequest, set, type UseStore } from 'idb-keyval';
import { errorText, refuse } from '../src/recipe/problem.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';

async function explained<Result>(request: () => Promise<Result>): Promise<Result> {
  try {
    return await request();
  } catch (error) {
    if (error instanceof Error && error.name === 'QuotaExceededError')
      refuse({ code: 'disk-full' });
    refuse({ code: 'storage-failed', reason: errorText(error) });
  }
}

/** The page's one database, shared by its workers. */
export function indexedDbStore(): KeyValueStore {
  const table = createStore('tagsmith', 'records');
  // By default a write is done before it reaches the disk, and a flat battery could then leave a
  // pointer to files that were never written.
  const durable: UseStore = (mode, write) =>
    table('readonly', ({ name, transaction: { db } }) =>
      write(db.transaction(name, mode, { durability: 'strict' }).objectStore(name)),
    );
  return {
    get: (key) => explained(() => get(key, table)),
    set: (key, value) => explained(() => set(key, value, durable)),
    delete: (key) => explained(() => del(key, table)),
    keys: (prefix) => {
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      return explained(() =>
        table('readonly', (rows) => promisifyRequest(rows.getAllKeys(range)) as Promise<string[]>),
      );
    },
  };
}
