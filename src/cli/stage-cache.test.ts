import { expect, test, vi } from 'vitest';
import { memoryStore } from '../store/memory.ts';
import { stageCache } from './stage-cache.ts';

test('the stage that was used longest ago makes room', async () => {
  let now = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now++);
  const store = memoryStore();
  const cache = stageCache(store, 10);
  const keep = (key) => cache.keep(key, new Map([['weights', new Blob([key.repeat(4)])]]));
  await keep('a');
  await keep('b');
  await cache.find('a');
  await keep('c');
  clock.mockRestore();
  expect(await (await cache.find('a')).get('weights').text()).toBe('aaaa');
  expect(await cache.find('b')).toBeUndefined();
  expect((await store.keys('')).filter((key) => key.includes('b'))).toEqual([]);
});
