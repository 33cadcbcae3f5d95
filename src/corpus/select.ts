// Picks the domain texts to adapt on: those nearest the task's, or as a baseline any at all.
import type { Problem } from '../recipe/problem.ts';
import { shuffled } from '../recipe/random.ts';
import type { Stage } from '../recipe/recipe.ts';
import { nearestTexts } from './nearest.ts';
import { excerpt } from './reader.ts';
import { hashText, SeenTexts } from './seen-texts.ts';
import { duplicateKey } from './split.ts';
import type { Work } from './work.ts';

const SAMPLES = 3;
const SAMPLE_LENGTH = 100;

function distinct<Item extends { text: string }>(items: Item[]): Item[] {
  const seen = new SeenTexts();
  return items.filter(({ text }) => {
    const key = hashText(duplicateKey(text));
    if (seen.get(key) !== undefined) return false;
    seen.set(key, 0);
    return true;
  });
}

/** Each picked text comes once, in the domain's order. The report has samples. */
export function* selectTexts<Item extends { text: string }>(
  task: { text: string }[],
  domain: Item[],
  { method, k }: NonNullable<Stage['select']>,
  seed: number,
): Generator<Work, { picked: Item[]; report: Problem }> {
  const [queries, pool] = [distinct(task), distinct(domain)];
  const [taskTexts, texts] = [queries, pool].map((items) => items.map(({ text }) => text));
  const order = method === 'random' && shuffled(pool.keys(), seed);
  const picks = order
    ? queries.map((_, query) => order.slice(query * k, (query + 1) * k))
    : yield* nearestTexts(taskTexts, texts, k);

  const isPicked = new Uint8Array(pool.length);
  for (const own of picks) for (const text of own) isPicked[text] = 1;
  const picked = pool.filter((_, text) => isPicked[text]);
  const served = [...picks.keys()].filter((query) => picks[query].length > 0);
  const samples = shuffled(served, seed)
    .slice(0, SAMPLES)
    .map((query) => ({
      task: excerpt(taskTexts[query], SAMPLE_LENGTH),
      picked: excerpt(texts[picks[query][0]], SAMPLE_LENGTH),
    }));
  const counts = { picked: picked.length, distinct: pool.length, given: domain.length };
  return { picked, report: { code: 'texts-selected', method, ...counts, samples } };
}
