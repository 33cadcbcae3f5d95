import { existsSync, openAsBlob, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ModelFolder } from '../recipe/events.ts';
import { formatBytes } from '../recipe/format.ts';
import type { ModelChoice } from '../recipe/recipe.ts';
import { cachePath } from './cache.ts';
import { directoryStore } from './directory-store.ts';
import { showProgress } from './terminal.ts';

type Pretrained = Exclude<ModelChoice, { source: 'scratch' }>;

const LOOKS_LIKE_A_PATH = /^[./~]|\\|\/$|\/.*\/|\.zip$/i;

/** As in Transformers, a folder wins over a hub id of the same name. */
export const pretrainedChoice = (name: string): Pretrained =>
  existsSync(name) || LOOKS_LIKE_A_PATH.test(name)
    ? { source: 'folder', path: name }
    : { source: 'hub', id: name };

export const modelChoice = (name: string): ModelChoice =>
  name === 'scratch' ? { source: name } : pretrainedChoice(name);

export async function readModelFolder(path: string): Promise<ModelFolder> {
  if (!existsSync(path)) throw new Error(`There is no model folder at ${path}. Check the path.`);
  const paths = statSync(path).isFile()
    ? [path]
    : readdirSync(path).map((name) => join(path, name));
  const files = paths
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
    .map(async (file) => ({ name: basename(file), blob: await openAsBlob(file) }));
  const { toModelFolder } = await import('../model-files/archive.ts');
  return toModelFolder(await Promise.all(files));
}

export async function loadModel(choice: Pretrained): Promise<ModelFolder> {
  if (choice.source === 'folder') return readModelFolder(choice.path);
  const { downloadModel } = await import('../model-files/hub.ts');
  return downloadModel(
    { id: choice.id, baseUrl: choice.baseUrl ?? (process.env.HF_ENDPOINT || undefined) },
    directoryStore(cachePath('models')),
    ({ file, loaded, total }) =>
      showProgress(`Downloading ${file}: ${formatBytes(loaded)}`, Math.min(1, loaded / total)),
    // Ctrl-C may simply end the process: the next download carries on from what is cached.
    new AbortController().signal,
  );
}
