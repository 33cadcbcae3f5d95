import { expect, test } from 'vitest';
import { refuse } from '../recipe/problem.ts';
import { memoryStore } from './memory.ts';
import { prefixedStore } from './prefixed.ts';
import {
  deleteBundle,
  readBundle,
  readRecord,
  recordKeys,
  writeBundle,
  writeRecord,
} from './records.ts';

const blobs = (texts) => Object.entries(texts).map(([name, text]) => [name, new Blob([text])]);

async function contents(store, key) {
  const { value, files } = await readBundle(store, key);
  const texts = await Promise.all([...files].map(async ([name, b]) => [name, await b.text()]));
  return { value, ...Object.fromEntries(texts) };
}

/** Lets `allowed` calls of the named methods through, and fails the rest. */
function failing(store, methods, allowed) {
  const guard =
    (method) =>
    async (...input) =>
      allowed-- > 0 ? store[method](...input) : refuse({ code: 'disk-full' });
  return { ...store, ...Object.fromEntries(methods.map((method) => [method, guard(method)])) };
}

test('a record is stored as a copy, with its format version', async () => {
  const store = memoryStore();
  const value = { steps: 1 };
  await writeRecord(store, 'run', value);
  value.steps = 2;
  expect(await store.get('run')).toEqual({ version: 1, value: { steps: 1 } });
  expect(await readRecord(store, 'run')).toEqual({ steps: 1 });
  expect(await readRecord(store, 'other')).toBeUndefined();
});

test('a newer format is refused and left untouched', async () => {
  const store = memoryStore();
  await store.set('run', { version: 2, layout: 'unknown' });
  await store.set('run#1-0', new Blob(['weights']));
  for (const attempt of [
    () => readRecord(store, 'run'),
    () => writeRecord(store, 'run', 1),
    () => readBundle(store, 'run'),
    () => writeBundle(store, 'run', 1, []),
    () => deleteBundle(store, 'run'),
  ])
    await expect(attempt()).rejects.toMatchObject({ problem: { code: 'newer-format' } });
  expect(await store.get('run')).toEqual({ version: 2, layout: 'unknown' });
  expect(await store.keys('')).toEqual(['run', 'run#1-0']);
});

test('a bundle replaces the one before it, and leaves its neighbours alone', async () => {
  const store = memoryStore();
  await writeBundle(store, 'a', 'old', blobs({ x: '1', y: '2' }));
  await writeBundle(store, 'a/b', 'neighbour', blobs({ x: '3' }));
  await writeBundle(store, 'a', 'new', blobs({ z: '4' }));
  expect(await contents(store, 'a')).toEqual({ value: 'new', z: '4' });
  expect(await recordKeys(store, 'a')).toEqual(['a', 'a/b']);
  await deleteBundle(store, 'a');
  expect(await store.keys('')).toEqual(['a/b', 'a/b#1-0']);
});

test.each([0, 1, 2])('a disk that fills after %i writes keeps the old bundle', async (allowed) => {
  const store = memoryStore();
  await writeBundle(store, 'a', 'old', blobs({ x: '1' }));
  const write = writeBundle(failing(store, ['set'], allowed), 'a', 'new', blobs({ x: 2, y: 3 }));
  await expect(write).rejects.toMatchObject({ problem: { code: 'disk-full' } });
  expect(await contents(store, 'a')).toEqual({ value: 'old', x: '1' });
  expect(await store.keys('')).toHaveLength(2);
});

test.each([0, 1, 2, 3])('a crash after %i writes leaves one whole bundle', async (allowed) => {
  const store = memoryStore();
  await writeBundle(store, 'a', 'old', blobs({ x: '1' }));
  const crashing = failing(store, ['set', 'delete'], allowed);
  await expect(writeBundle(crashing, 'a', 'new', blobs({ x: 2, y: 3 }))).rejects.toThrow();
  expect(await contents(store, 'a')).toEqual(
    allowed < 3 ? { value: 'old', x: '1' } : { value: 'new', x: '2', y: '3' },
  );
  await writeBundle(store, 'a', 'next', blobs({ x: '4' }));
  expect(await store.keys('')).toHaveLength(2);
});

test('a bundle with a file missing is reported', async () => {
  const store = memoryStore();
  await writeBundle(store, 'a', null, blobs({ x: '1' }));
  await store.delete('a#1-0');
  await expect(readBundle(store, 'a')).rejects.toMatchObject({
    problem: { code: 'damaged-record' },
  });
});

test('a prefixed store sees only its own keys', async () => {
  const store = memoryStore();
  const inner = prefixedStore(store, 'runs/');
  await store.set('other', 0);
  await inner.set('one', 1);
  await inner.set('two', 2);
  await inner.delete('two');
  expect(await inner.keys('')).toEqual(['one']);
  expect(await inner.get('one')).toBe(1);
  expect(await store.keys('')).toEqual(['other', 'runs/one']);
});
