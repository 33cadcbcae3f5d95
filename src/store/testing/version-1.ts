import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const VERSION_1 = join(import.meta.dirname, '../fixtures/version-1');

export const unpacked = (name: string) =>
  JSON.parse(gunzipSync(readFileSync(join(VERSION_1, `${name}.json.gz`))).toString());

/** Another device, or a later kernel, may round otherwise. A lost moment or step shows as 1e-2. */
export const largestGap = (losses: number[], expected: number[]) =>
  losses.length === expected.length
    ? Math.max(...losses.map((loss, step) => Math.abs(loss - expected[step])))
    : Infinity;
