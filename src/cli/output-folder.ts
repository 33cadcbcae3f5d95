// A run works in a subfolder of its output folder, and touches the rest only once it has finished.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { DYNAMICS_FILE } from '../evaluate/dynamics.ts';
import type { ModelFolder } from '../recipe/events.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { directoryStore } from './directory-store.ts';
import { say } from './terminal.ts';

export interface OutputFolder {
  checkpoints: KeyValueStore;
  /** Writes a model beside the checkpoints, and gives its path. */
  draft(model: ModelFolder, subfolder?: string): Promise<string>;
  /** Moves the drafts into place and removes the checkpoints. */
  publish(): Promise<void>;
  /** After a failure, leaves no trace unless there is work to keep. */
  tidy(): Promise<void>;
}

export async function writeFolder(path: string, files: ModelFolder): Promise<void> {
  for (const [name, blob] of files) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), blob.stream(), { flush: true });
  }
}

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

const ALWAYS_WRITTEN = ['config.json', 'metrics.json', 'recipe.json'];
const WRITTEN = [
  ...ALWAYS_WRITTEN,
  'model.safetensors',
  'tokenizer.json',
  'vocab.txt',
  'README.md',
];

/** A run may replace an earlier run's model, and nothing else. */
function checkReplaceable(path: string): void {
  const holds = (name: string): boolean => existsSync(join(path, name));
  const taken = WRITTEN.find(holds);
  if (!taken) return;
  if (!ALWAYS_WRITTEN.every(holds)) {
    throw new Error(`The model would replace ${join(path, taken)}. Choose another --out folder.`);
  }
  say(`The model in ${path} will be replaced when this run finishes.`);
}

/** A stage's saved progress, or a finished stage. */
export const hasCheckpoint = async (store: KeyValueStore): Promise<boolean> =>
  (await store.keys('')).some((key) => /\/(progress|metrics)$/.test(key));

/** Refuses now, not after an hour's training, a folder that cannot or should not be written. */
export async function openOutput(path: string, resume: boolean): Promise<OutputFolder> {
  const work = join(path, 'unfinished-run');
  const drafts = join(work, 'model');
  const checkpoints = directoryStore(join(work, 'checkpoint'));

  // A run that was killed while publishing has left part of its own model there.
  const unfinished = await hasCheckpoint(checkpoints).catch(() => false);
  if (!unfinished) checkReplaceable(path);
  const created = await mkdir(resolve(work), { recursive: true }).catch((error) => {
    throw new Error(`${path} cannot be written to (${error.code}). Choose another --out folder.`);
  });
  if (!unfinished) await remove(drafts);
  else if (!resume) {
    throw new Error(
      `${path} holds an unfinished run. Add --resume, or delete ${work} to start again.`,
    );
  }

  return {
    checkpoints,
    async draft(model, subfolder = '') {
      await writeFolder(join(drafts, subfolder), model);
      return join(drafts, subfolder);
    },
    async publish() {
      // Not every model has one, and an earlier model's would mislead `review`.
      await remove(join(path, DYNAMICS_FILE));
      for (const entry of await readdir(drafts, { withFileTypes: true })) {
        if (entry.isDirectory()) await remove(join(path, entry.name));
        await rename(join(drafts, entry.name), join(path, entry.name));
      }
      // Half a checkpoint would be a damaged one, so it goes in one move.
      await rename(join(work, 'checkpoint'), join(work, randomUUID()));
      await remove(work);
    },
    async tidy() {
      if (existsSync(drafts) || (await hasCheckpoint(checkpoints))) return;
      await remove(work);
      for (
        let folder = resolve(path);
        created && folder.startsWith(created);
        folder = dirname(folder)
      ) {
        if ((await readdir(folder)).length === 0) await remove(folder);
      }
    },
  };
}
