import { TERM_SLOTS, termReader } from './terms.ts';

/** As in "Don't Stop Pretraining". */
const MOST_TERMS = 10_000;

/** Commonest first, by the texts that they are in. */
export function commonTerms(documents: { text: string }[]): number[] {
  const termsOf = termReader();
  const counts = new Int32Array(TERM_SLOTS);
  const found: number[] = [];
  for (const { text } of documents)
    for (const term of termsOf(text)) if (counts[term]++ === 0) found.push(term);
  return found.sort((a, b) => counts[b] - counts[a]).slice(0, MOST_TERMS);
}

/** From 0 to 1, over as many terms as the smaller corpus has. */
export function termOverlap(first: number[], second: number[]): number {
  const count = Math.min(first.length, second.length);
  return 2 - new Set([...first.slice(0, count), ...second.slice(0, count)]).size / count || 0;
}
