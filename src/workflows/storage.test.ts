import { expect, test } from 'vitest';
import { memoryStore } from '../store/memory.ts';
import { writeBundle, writeRecord } from '../store/records.ts';
import { deleteItem, listStorage } from './storage.ts';

const file = (size) => [['file', new Blob([new Uint8Array(size)])]];

async function workspace() {
  const store = memoryStore();
  await writeBundle(store, 'corpora/c', { summary: { id: 'c', name: 'news' } }, file(5000));
  await writeRecord(store, 'reviews/c/edits/1', { text: 'c' });
  await writeBundle(store, 'models/a-0', { name: 'first', run: 'a', objective: 'mlm' }, file(4000));
  await store.set('hub/host/acme/tiny#model.safetensors/0', new Blob(['part']));
  await writeRecord(store, 'runs/a', { name: 'first', status: 'finished', corpusIds: ['c'] });
  await writeRecord(store, 'runs/ab', {
    name: 'second',
    status: 'stopped',
    borrowed: ['models/a-0'],
  });
  await writeBundle(store, 'checkpoints/a/stage-0/progress', {}, file(10));
  await writeBundle(store, 'checkpoints/ab/stage-0/progress', {}, file(3000));
  await writeRecord(store, 'comparisons/x', { name: 'both', entries: [{ runs: [{ id: 'a' }] }] });
  await writeRecord(store, 'later/1', 'unknown');
  await store.set('later/2', { version: 2 });
  return store;
}

test('every key is in one item, which knows what depends on it', async () => {
  const items = await listStorage(await workspace());
  expect(items.slice(0, 3).map(({ bytes }) => Math.floor(bytes / 1000))).toEqual([5, 4, 3]);
  const [first, second] = [
    { name: 'first', unfinished: false },
    { name: 'second', unfinished: true },
  ];
  expect(Object.fromEntries(items.map((item) => [item.key, item]))).toMatchObject({
    'corpora/c': { kind: 'corpus', name: 'news', usedBy: [first] },
    'reviews/c': { kind: 'review', name: 'news', usedBy: [] },
    'models/a-0': { name: 'first (MLM)', unfinished: false, usedBy: [second] },
    'hub/host/acme/tiny': { kind: 'model', unfinished: true, bytes: 4 },
    'runs/a': { unfinished: false, usedBy: [{ name: 'both' }] },
    'runs/ab': { unfinished: true, usedBy: [] },
    'checkpoints/a': { name: 'first', usedBy: [first] },
    'checkpoints/ab': { name: 'second', usedBy: [second] },
    'comparisons/x': { kind: 'comparison', usedBy: [] },
    later: { kind: 'other', newer: true },
  });
  expect(items).toHaveLength(10);
});

test('deleting spares the neighbours, and all of an item with a newer record', async () => {
  const store = await workspace();
  const before = await store.keys('');
  await deleteItem(store, 'checkpoints/a');
  await expect(deleteItem(store, 'later')).rejects.toThrow('newer Tagsmith');
  expect(await store.keys('')).toEqual(before.filter((key) => !key.startsWith('checkpoints/a/')));
});
