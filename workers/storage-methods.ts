import type { StoredItem } from '../src/recipe/storage.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import { deleteItem, itemFiles, listStorage } from '../src/workflows/storage.ts';
import { withRunLock } from './locks.ts';

export type StorageMethods = {
  /** Tells the first screen whether a run may be waiting, without starting the GPU worker. */
  hasCheckpoints(): Promise<boolean>;
  listStorage(): Promise<StoredItem[]>;
  zipStored(key: string): Promise<Blob>;
  deleteStored(item: Pick<StoredItem, 'key' | 'id'>): Promise<void>;
};

export const storageMethods = (store: KeyValueStore): StorageMethods => ({
  hasCheckpoints: async () => (await store.keys('checkpoints/')).length > 0,
  listStorage: () => listStorage(store),
  zipStored: async (key) =>
    (await import('../src/model-files/zip.ts')).writeZip(await itemFiles(store, key)),
  deleteStored: ({ key, id }) => withRunLock(id, () => deleteItem(store, key)),
});
