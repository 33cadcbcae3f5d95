// Names a stage's result by everything that decides it, so that other recipes can reuse it.
import type { Splits } from '../recipe/document.ts';
import type { ModelFolder } from '../recipe/events.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { LoadModel } from './stage-model.ts';

/** SubtleCrypto takes its input whole, so large ones go in parts. */
const PART = { bytes: 2 ** 24, documents: 10_000 };

async function digest(data: string | ArrayBuffer): Promise<string> {
  const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : data;
  const sum = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(sum, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export const digestOf = (value: unknown): Promise<string> => digest(JSON.stringify(value));

/** By every byte: two models can differ in a single layer. */
async function folderDigest(folder: ModelFolder): Promise<string> {
  const parts: string[] = [];
  for (const name of [...folder.keys()].sort()) {
    const blob = folder.get(name)!;
    parts.push(name);
    for (let at = 0; at < blob.size; at += PART.bytes)
      parts.push(await digest(await blob.slice(at, at + PART.bytes).arrayBuffer()));
  }
  return digestOf(parts);
}

/** Of the model that a recipe starts from, and of the generator that it names. */
export async function startDigest(
  { generator }: Recipe,
  { model, loadModel }: { model: ModelFolder | 'scratch'; loadModel?: LoadModel },
): Promise<string> {
  const local = generator?.source === 'folder' && (await loadModel?.(generator));
  return digestOf([
    model === 'scratch' ? model : await folderDigest(model),
    local ? await folderDigest(local) : generator,
  ]);
}

/** By text and labels: files may move. */
export async function splitsDigest({ train, dev, test }: Splits): Promise<string> {
  const parts: (number | string)[] = [];
  for (const documents of [train, dev, test]) {
    parts.push(documents.length);
    for (let at = 0; at < documents.length; at += PART.documents) {
      const some = documents.slice(at, at + PART.documents);
      parts.push(await digestOf(some.map(({ text, spans }) => [text, spans])));
    }
  }
  return digestOf(parts);
}

/** One for each of `splits`. `start` stands for the model that the first stage starts from. */
export async function stageKeys(
  recipe: Recipe,
  start: unknown,
  splits: Splits[],
): Promise<string[]> {
  const keys: string[] = [];
  for (const [stage, own] of splits.entries()) {
    const { data, saveSteps, seed = recipe.seed, ...settings } = recipe.stages[stage];
    keys.push(await digestOf([keys.at(-1) ?? start, settings, seed, await splitsDigest(own)]));
  }
  return keys;
}
