// Reads and writes the page's database from outside, and unpacks what it downloads.
import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { unzipEntry, zipEntries } from '../../src/model-files/zip.ts';

/** `files` are Blobs, in base64. */
export interface Stored {
  records: Record<string, object>;
  files: Record<string, string>;
}

/** The keys from `first` to `last`, or else all that start with `first`. */
export const readStored = (page: Page, first = '', last = `${first}\uffff`): Promise<Stored> =>
  page.evaluate(
    async ([first, last]) => {
      const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
      const database = await done(indexedDB.open('tagsmith'));
      const rows = database.transaction('records').objectStore('records');
      const range = IDBKeyRange.bound(first, last);
      const [keys, values] = await Promise.all(
        [rows.getAllKeys(range), rows.getAll(range)].map(done),
      );
      database.close();
      const stored = { records: {}, files: {} };
      for (const [index, value] of values.entries()) {
        if (value instanceof Blob) stored.files[keys[index]] = (await value.bytes()).toBase64();
        else stored.records[keys[index]] = value;
      }
      return stored;
    },
    [first, last],
  );

export const writeStored = (page: Page, stored: Stored) =>
  page.evaluate(async ({ records, files }) => {
    const opening = indexedDB.open('tagsmith');
    opening.onupgradeneeded = () => opening.result.createObjectStore('records');
    await new Promise((opened) => (opening.onsuccess = opened));
    const rows = opening.result.transaction('records', 'readwrite').objectStore('records');
    for (const [key, record] of Object.entries(records)) rows.put(record, key);
    for (const [key, bytes] of Object.entries(files))
      rows.put(new Blob([Uint8Array.fromBase64(bytes)]), key);
    await new Promise((written) => (rows.transaction.oncomplete = written));
  }, stored);

export async function downloaded(button: Locator): Promise<Buffer> {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return readFileSync(await download.path());
}

export async function downloadedZip(button: Locator): Promise<Record<string, Buffer>> {
  const files = {};
  for (const entry of await zipEntries(new Blob([await downloaded(button)])))
    files[entry.filename] = Buffer.from(await (await unzipEntry(entry)).arrayBuffer());
  return files;
}
