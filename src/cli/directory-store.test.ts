import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { directoryStore } from './directory-store.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

test('keeps JSON and Blobs under any key, inside its own folder', async () => {
  const parent = temporaryFolder();
  const store = directoryStore(join(parent, 'store'));
  expect(await store.keys('')).toEqual([]);
  await store.set('../运行/1', { step: 3 });
  await store.set('..', new Blob([Uint8Array.of(0, 255)]));

  expect(await store.get('../运行/1')).toEqual({ step: 3 });
  expect(new Uint8Array(await (await store.get('..')).arrayBuffer())).toEqual(
    Uint8Array.of(0, 255),
  );
  expect(await store.get('absent')).toBeUndefined();
  expect(await store.keys('../')).toEqual(['../运行/1']);
  expect(readdirSync(parent)).toEqual(['store']);
});

test('a Blob stays readable after its key is deleted', async () => {
  const store = directoryStore(temporaryFolder());
  await store.set('weights', new Blob(['old']));
  const blob = await store.get('weights');
  await store.delete('weights');

  expect(await store.keys('')).toEqual([]);
  expect(await blob.text()).toBe('old');
});
