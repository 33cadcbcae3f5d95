import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';

const SUFFIX = '.value';
// A file's first byte tells the kind of its value, so that one rename replaces both.
const BLOB = 'B';
const JSON_DATA = 'J';

function undefinedIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** One file a key. The folder is made by the first write. */
export function directoryStore(folder: string): KeyValueStore {
  const pathOf = (key: string): string => join(folder, encodeURIComponent(key) + SUFFIX);
  return {
    // Read whole, since a Blob must stay readable after its key is replaced or deleted.
    async get<Value>(key: string): Promise<Value | undefined> {
      const bytes = await readFile(pathOf(key)).catch(undefinedIfMissing);
      if (!bytes) return undefined;
      const body = bytes.subarray(1);
      return bytes.toString('utf8', 0, 1) === BLOB
        ? (new Blob([body]) as Value)
        : JSON.parse(body.toString());
    },
    async set(key, value) {
      const parts = value instanceof Blob ? [BLOB, value] : [JSON_DATA, JSON.stringify(value)];
      const partial = join(folder, `${randomUUID()}.partial`);
      await mkdir(folder, { recursive: true });
      try {
        await writeFile(partial, new Blob(parts).stream(), { flush: true });
        await rename(partial, pathOf(key));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOSPC') refuse({ code: 'disk-full' });
        throw error;
      } finally {
        await rm(partial, { force: true });
      }
    },
    delete: (key) => rm(pathOf(key), { force: true }),
    async keys(prefix) {
      const names = (await readdir(folder).catch(undefinedIfMissing)) ?? [];
      return names
        .filter((name) => name.endsWith(SUFFIX))
        .map((name) => decodeURIComponent(name.slice(0, -SUFFIX.length)))
        .filter((key) => key.startsWith(prefix))
        .sort();
    },
  };
}
