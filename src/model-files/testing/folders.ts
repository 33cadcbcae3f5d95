import { openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModelFolder } from '../../recipe/events.ts';

export async function readFolder(path: string): Promise<ModelFolder> {
  const entries = await readdir(path, { withFileTypes: true });
  const names = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  const files = names.map(async (name) => [name, await openAsBlob(join(path, name))] as const);
  return new Map(await Promise.all(files));
}

export const REFERENCE_FIXTURES = join(import.meta.dirname, '../../../e2e/reference/fixtures');

/** A tiny model that Transformers saved, such as bert-ner. */
export const tinyFolder = (name: string): Promise<ModelFolder> =>
  readFolder(join(REFERENCE_FIXTURES, name));
