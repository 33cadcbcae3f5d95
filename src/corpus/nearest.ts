// Each task text's nearest domain texts, by the cosine of their terms' inverse document frequencies.
// A term counts for more the more task texts have it: such terms tell the topic, and others chance.
import { TERM_SLOTS, termReader } from './terms.ts';
import type { Work } from './work.ts';

/** Index entries that all searches together may read. Past its share, a search stops being exact. */
const READ_BUDGET = { total: 5e8, leastEach: 20_000 };
/** When a search has skipped common terms, this many more candidates are scored in full. */
const SPARE_CANDIDATES = 200;
const TEXTS_PER_REPORT = 20_000;
const SEARCHES_PER_REPORT = 100;

/** The `count` candidates of highest score, best first. Ties go to the earlier text. */
function highest(candidates: Int32Array, scores: Float32Array, count: number): number[] {
  let kept: number[] = [];
  let floor = 0;
  const trim = (): number[] => kept.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, count);
  for (let at = 0; at < candidates.length; at++) {
    if (scores[candidates[at]] <= floor || kept.push(candidates[at]) < 2 * count) continue;
    kept = trim();
    floor = scores[kept[count - 1]];
  }
  return trim();
}

/** Adds a term to the scores of the texts that have it, and gives the new count of texts `touched`. */
function addTerm(
  texts: Int32Array,
  weight: number,
  scales: Float32Array,
  scores: Float32Array,
  touched: Int32Array,
  count: number,
): number {
  for (let at = 0; at < texts.length; at++) {
    const text = texts[at];
    const score = scores[text];
    // A branch here would be mispredicted half the time.
    touched[count] = text;
    count += Number(score === 0);
    scores[text] = score + weight * scales[text];
  }
  return count;
}

function sumOver(terms: Int32Array, weights: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < terms.length; at++) sum += weights[terms[at]];
  return sum;
}

/** Indexes into `domain`, nearest first. A text that shares no term is never near. */
export function* nearestTexts(
  task: string[],
  domain: string[],
  k: number,
): Generator<Work, number[][]> {
  const termsOf = termReader();
  // The search takes about as long as the two passes over the domain.
  const total = 4 * domain.length;

  const frequencies = new Int32Array(TERM_SLOTS);
  for (let text = 0; text < domain.length; text++) {
    if (text % TEXTS_PER_REPORT === 0) yield { done: text, total };
    const terms = termsOf(domain[text]);
    for (let at = 0; at < terms.length; at++) frequencies[terms[at]]++;
  }
  const weights = new Float32Array(TERM_SLOTS);
  for (let term = 0; term < TERM_SLOTS; term++) {
    if (frequencies[term] > 0)
      weights[term] = (Math.log((1 + domain.length) / (1 + frequencies[term])) + 1) ** 2;
  }

  // A search reads its rarest terms, which say most and cost least. Only those are indexed.
  const budget = Math.max(READ_BUDGET.total / task.length, READ_BUDGET.leastEach, 20 * k);
  const ends = new Int32Array(TERM_SLOTS).fill(-1);
  const inTask = new Int32Array(TERM_SLOTS);
  let entries = 0;
  const searches = task.map((text) => {
    const terms = termsOf(text).toSorted((a, b) => frequencies[a] - frequencies[b]);
    for (const term of terms) inTask[term]++;
    let [used, read] = [0, 0];
    for (const term of terms) {
      if (read > 0 && read + frequencies[term] > budget) break;
      [used, read] = [used + 1, read + frequencies[term]];
      if (ends[term] < 0) [ends[term], entries] = [entries, entries + frequencies[term]];
    }
    return { rare: terms.subarray(0, used), common: terms.subarray(used) };
  });

  const index = new Int32Array(entries);
  const scales = new Float32Array(domain.length);
  for (let text = 0; text < domain.length; text++) {
    if (text % TEXTS_PER_REPORT === 0) yield { done: domain.length + text, total };
    const terms = termsOf(domain[text]);
    let squaredLength = 0;
    for (let at = 0; at < terms.length; at++) {
      squaredLength += weights[terms[at]];
      if (ends[terms[at]] >= 0) index[ends[terms[at]]++] = text;
    }
    scales[text] = 1 / Math.sqrt(squaredLength);
  }

  const taskWeight = (term: number): number => weights[term] * (1 + Math.log(inTask[term]));
  const scores = new Float32Array(domain.length);
  const touched = new Int32Array(domain.length + 1);
  const commonWeights = new Float32Array(TERM_SLOTS);
  function search({ rare, common }: (typeof searches)[number]): number[] {
    let count = 0;
    for (const term of rare) {
      const texts = index.subarray(ends[term] - frequencies[term], ends[term]);
      count = addTerm(texts, taskWeight(term), scales, scores, touched, count);
    }
    let candidates = touched.subarray(0, count);
    if (common.length > 0) {
      candidates = Int32Array.from(highest(candidates, scores, k + SPARE_CANDIDATES));
      for (const term of common) commonWeights[term] = taskWeight(term);
      for (const text of candidates)
        scores[text] += sumOver(termsOf(domain[text]), commonWeights) * scales[text];
      for (const term of common) commonWeights[term] = 0;
    }
    const nearest = highest(candidates, scores, k);
    for (let at = 0; at < count; at++) scores[touched[at]] = 0;
    return nearest;
  }

  const nearest: number[][] = [];
  for (const [done, each] of searches.entries()) {
    if (done % SEARCHES_PER_REPORT === 0)
      yield { done: (total / 2) * (1 + done / task.length), total };
    nearest.push(search(each));
  }
  return nearest;
}
