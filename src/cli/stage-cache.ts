// The finished stages that later recipes can reuse. Those used longest ago make room.
import type { ModelFolder } from '../recipe/events.ts';
import { errorText } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import {
  deleteBundle,
  readBundle,
  readRecord,
  writeBundle,
  writeRecord,
} from '../store/records.ts';
import { say } from './terminal.ts';

export interface StageCache {
  find(key: string): Promise<ModelFolder | undefined>;
  keep(key: string, folder: ModelFolder): Promise<void>;
}

const MOST_BYTES = 4e9;
const USES = 'uses/';

/** A cache that fails costs time, never the run. */
const warn = (error: unknown): undefined =>
  void say(`The cache of finished stages is passed over. ${errorText(error)}`);

export function stageCache(store: KeyValueStore, mostBytes = MOST_BYTES): StageCache {
  function noteUse(key: string, folder: ModelFolder): Promise<void> {
    const bytes = [...folder.values()].reduce((sum, { size }) => sum + size, 0);
    return writeRecord(store, USES + key, { key, bytes, at: Date.now() });
  }

  async function makeRoom(kept: string): Promise<void> {
    type Use = { key: string; bytes: number; at: number };
    const uses = await Promise.all(
      (await store.keys(USES)).map((key) => readRecord<Use>(store, key)),
    );
    let total = 0;
    for (const { key, bytes } of uses.filter((use) => !!use).sort((a, b) => b.at - a.at)) {
      if ((total += bytes) <= mostBytes || key === kept) continue;
      await deleteBundle(store, key);
      await store.delete(USES + key);
    }
  }

  async function find(key: string): Promise<ModelFolder | undefined> {
    const folder = (await readBundle(store, key))?.files;
    if (folder) await noteUse(key, folder);
    return folder;
  }

  async function keep(key: string, folder: ModelFolder): Promise<void> {
    // The note comes first, so that what a crash leaves behind is counted too.
    await noteUse(key, folder);
    await makeRoom(key);
    await writeBundle(store, key, {}, folder);
  }

  return {
    find: (key) => find(key).catch(warn),
    keep: (key, folder) => keep(key, folder).catch(warn),
  };
}
