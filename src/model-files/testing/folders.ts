import { openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModelFolder } from '../../recipe/events.ts';
import { ProblemError, type Problem } from '../../recipe/problem.ts';
import { writeSafetensors } from '../safetensors.ts';
import { readTensor } from '../stored-tensor.ts';
import { indexWeights } from '../weight-files.ts';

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

/** `tiny-discriminator` and `tiny-generator`, beside what PyTorch computes for the pair. */
export const ELECTRA_FIXTURES = join(import.meta.dirname, '../../train/fixtures/electra');

export const electraFolder = (name: string): Promise<ModelFolder> =>
  readFolder(join(ELECTRA_FIXTURES, name));

/** The problem that a call is refused with. Fails if it succeeds, or throws anything else. */
export async function refusal(work: Promise<unknown>): Promise<Problem> {
  try {
    await work;
  } catch (error) {
    if (error instanceof ProblemError) return error.problem;
    throw error;
  }
  throw new Error('It was not refused');
}

/** Changes keys of a JSON file in place. `undefined` removes one. */
export async function editJson(folder: ModelFolder, file: string, changes: object) {
  const value = { ...JSON.parse(await folder.get(file)!.text()), ...changes };
  return folder.set(file, new Blob([JSON.stringify(value)]));
}

/** Rewrites the weights with each tensor under the names given for it: none, one or several. */
export async function renameTensors(folder: ModelFolder, rename: (name: string) => string[]) {
  const tensors = [];
  for (const [old, tensor] of await indexWeights(folder)) {
    const values = await readTensor(tensor);
    tensors.push(...rename(old).map((name) => ({ name, shape: tensor.shape, values })));
  }
  return folder.set('model.safetensors', await writeSafetensors(tensors, 'f32'));
}

export async function allTensors(folder: ModelFolder) {
  const tensors = [...(await indexWeights(folder))].map(async ([name, tensor]) => [
    name,
    { shape: tensor.shape, values: [...(await readTensor(tensor))] },
  ]);
  return Object.fromEntries(await Promise.all(tensors));
}
