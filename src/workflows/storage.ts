// What takes up room in the store, whoever put it there, and what depends on it.
import type { ModelFolder } from '../recipe/events.ts';
import type { StoredItem, StoredKind } from '../recipe/storage.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { isNewer, readBundle, readRecord, recordKeyOf, recordKeys } from '../store/records.ts';

const KINDS: Record<string, StoredKind | undefined> = {
  corpora: 'corpus',
  reviews: 'review',
  hub: 'model',
  models: 'model',
  runs: 'run',
  checkpoints: 'checkpoint',
  comparisons: 'comparison',
  tuning: 'tuning',
};
/** The group whose item of the same id gives a kind its name. */
const OWNERS: Partial<Record<StoredKind, string>> = { review: 'corpora', checkpoint: 'runs' };

/** The fields that records have in common. A bundle's are under `value`, a corpus's under `summary`. */
interface Head {
  name?: string;
  id?: string;
  created?: number;
  status?: string;
  objective?: string;
  value?: Head;
  summary?: Head;
}
const headOf = (head: Head = {}): Head =>
  head.value || head.summary ? headOf(head.value ?? head.summary) : head;

const isUnfinishedRun = (key: string, { status }: Head): boolean =>
  key.startsWith('runs/') && status !== undefined && status !== 'finished';

function itemKeyOf(key: string): string {
  const path = recordKeyOf(key).split('/');
  // A download's key is its address, of any depth.
  return (path[0] === 'hub' ? path : path.slice(0, KINDS[path[0]] ? 2 : 1)).join('/');
}

const keysOf = async (store: KeyValueStore, item: string): Promise<string[]> =>
  (await store.keys(item)).filter((key) => itemKeyOf(key) === item);

interface Contents {
  bytes: number;
  newer: boolean;
  head: Head;
  /** Every string in the item's own record. Items refer to each other by key or by id. */
  mentions: Set<unknown>;
}

async function readContents(store: KeyValueStore): Promise<Map<string, Contents>> {
  const items = new Map<string, Contents>();
  const keys = await store.keys('');
  const values = await Promise.all(keys.map((key) => store.get<Blob | { value: Head }>(key)));
  for (const [index, stored] of values.entries()) {
    const key = itemKeyOf(keys[index]);
    const item = items.get(key) ?? { bytes: 0, newer: false, head: {}, mentions: new Set() };
    items.set(key, item);
    if (stored instanceof Blob) item.bytes += stored.size;
    else if (stored) {
      const isOwn = key === keys[index];
      item.newer ||= isNewer(stored);
      if (isOwn && !item.newer) item.head = headOf(stored.value);
      item.bytes += JSON.stringify(stored, (_, part) => {
        if (isOwn && typeof part === 'string') item.mentions.add(part);
        return part;
      }).length;
    }
  }
  return items;
}

/** Largest first. */
export async function listStorage(store: KeyValueStore): Promise<StoredItem[]> {
  const contents = await readContents(store);
  const users = [...contents].filter(([key]) => /^(runs|comparisons)\//.test(key));
  const items = [...contents].map(([key, { bytes, newer }]): StoredItem => {
    const [group, ...path] = key.split('/');
    const id = path.join('/');
    const kind = (!newer && KINDS[group]) || 'other';
    const { head } = contents.get(`${OWNERS[kind]}/${id}`) ?? contents.get(key)!;
    const usedBy = users
      .filter(([user, { mentions }]) => {
        if (kind === 'checkpoint') return user === `runs/${id}`;
        return kind !== 'review' && user !== key && (mentions.has(key) || mentions.has(id));
      })
      .map(([user, { head }]) => ({
        name: head.name ?? user,
        unfinished: isUnfinishedRun(user, head),
      }));
    const unfinished = kind === 'model' ? !head.name && !head.id : isUnfinishedRun(key, head);
    const name = head.name ?? head.id ?? key;
    const title = head.objective ? `${name} (${head.objective.toUpperCase()})` : name;
    return { key, id, kind, name: title, created: head.created, bytes, unfinished, newer, usedBy };
  });
  return items.sort((a, b) => b.bytes - a.bytes);
}

/** An item as files to keep: for a checkpoint its best model, else its contents as stored. */
export async function itemFiles(store: KeyValueStore, item: string): Promise<ModelFolder> {
  const best = (await recordKeys(store, `${item}/`)).findLast((key) => key.endsWith('/best'));
  if (best) return (await readBundle(store, best))!.files;
  const files: ModelFolder = new Map();
  for (const key of await keysOf(store, item)) {
    const stored = await store.get(key);
    const name = key.replace(/[^\w-]/g, '_');
    if (stored instanceof Blob) files.set(name, stored);
    else files.set(`${name}.json`, new Blob([JSON.stringify(stored)]));
  }
  return files;
}

/** For an item that no library has a say in. */
export async function deleteItem(store: KeyValueStore, item: string): Promise<void> {
  const keys = await keysOf(store, item);
  const records = keys.filter((key) => key === recordKeyOf(key));
  for (const key of records) await readRecord(store, key); // Refuses a newer format.
  // Pointers go first, so that a crash leaves none that names a missing file.
  for (const key of new Set([...records, ...keys])) await store.delete(key);
}
