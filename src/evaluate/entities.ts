// Finds entities in texts of any length, and scores them against labelled documents.
import { logitsOf } from '../encoder/encoder.ts';
import type { Document, ScoredSpan } from '../recipe/document.ts';
import type { Scores } from '../recipe/events.ts';
import { spansToTags, tagNames } from '../tokenize/tags.ts';
import type { Tokens } from '../tokenize/tokenizer.ts';
import { decode, taughtTokens, type TaggedText, type TagScheme } from './decoding.ts';
import { forwardAll, toWindows, type Framing, type Runner, type Window } from './examples.ts';
import { scoreSpans } from './metrics.ts';
import { logProbability } from './softmax.ts';

export type Tagger = Runner & Framing & TagScheme;

export async function* tagTexts(
  tagger: Tagger,
  texts: string[],
  signal?: AbortSignal,
): AsyncGenerator<TaggedText> {
  const waiting: [string, Tokens][] = [];
  let rows: Float32Array[] = [];
  function* windows(): Generator<Window> {
    for (const text of texts) {
      const tokens = tagger.tokenizer.encode(text);
      waiting.push([text, tokens]);
      yield* toWindows(tagger, tokens.ids, new Int32Array(tokens.ids.length));
    }
  }
  function* complete(): Generator<TaggedText> {
    let [done, used] = [0, 0];
    for (const [text, tokens] of waiting) {
      if (used + tokens.ids.length > rows.length) break;
      const logits = rows.slice(used, (used += tokens.ids.length));
      yield taughtTokens(text, { tokens, logits }, tagger);
      done++;
    }
    waiting.splice(0, done);
    if (used > 0) rows = rows.slice(used);
  }

  const width = tagger.tags.length;
  for await (const logits of forwardAll(
    tagger,
    windows(),
    logitsOf(tagger.architecture, 'ner'),
    signal,
  )) {
    for (let at = 0; at < logits.length; at += width) rows.push(logits.subarray(at, at + width));
    yield* complete();
  }
  yield* complete();
}

export const labelsOf = (documents: Document[]): Set<string> =>
  new Set(documents.flatMap(({ spans }) => spans.map(({ label }) => label)));

export interface Comparison {
  predicted: ScoredSpan[];
  /** The loss of each token's labelled tag. A tag that the model lacks has none. */
  losses: number[];
  tokens: number;
  rightTokens: number;
  /** The probability of all the predicted tags together. */
  certainty: number;
}

/** Each document's prediction beside its labels. */
export async function* compareEntities(
  tagger: Tagger,
  documents: Document[],
  signal?: AbortSignal,
): AsyncGenerator<Comparison> {
  const { tags } = tagger;
  // Tags that the model lacks come after its own.
  const goldTags = [...new Set([...tags, ...tagNames(labelsOf(documents))])];
  const texts = documents.map(({ text }) => text);
  let index = 0;
  for await (const tagged of tagTexts(tagger, texts, signal)) {
    const gold = spansToTags(tagged.tokens, documents[index++].spans, goldTags).tagIds;
    const { tagIds, spans } = decode(tagged, tagger);
    const losses: number[] = [];
    let [rightTokens, logCertainty] = [0, 0];
    tagged.logits.forEach((logits, token) => {
      const predicted = logProbability(logits, tagIds[token]);
      logCertainty += predicted;
      if (gold[token] === tagIds[token]) rightTokens++;
      if (gold[token] < tags.length)
        losses.push(logits[tagIds[token]] - logits[gold[token]] - predicted);
    });
    yield {
      predicted: spans,
      losses,
      tokens: gold.length,
      rightTokens,
      certainty: Math.exp(logCertainty),
    };
  }
}

/** Every gold entity counts, even one whose label or boundaries the model cannot express. */
export async function scoreEntities(
  tagger: Tagger,
  documents: Document[],
  signal?: AbortSignal,
  onPredicted?: (spans: ScoredSpan[]) => void,
): Promise<Scores> {
  const predicted: ScoredSpan[][] = [];
  const sums = { tokens: 0, right: 0, known: 0, loss: 0 };
  for await (const comparison of compareEntities(tagger, documents, signal)) {
    sums.tokens += comparison.tokens;
    sums.right += comparison.rightTokens;
    sums.known += comparison.losses.length;
    for (const loss of comparison.losses) sums.loss += loss;
    predicted.push(comparison.predicted);
    onPredicted?.(comparison.predicted);
  }
  return {
    loss: sums.loss / Math.max(sums.known, 1),
    accuracy: sums.right / Math.max(sums.tokens, 1),
    ...scoreSpans(
      documents.map(({ spans }) => spans),
      predicted,
    ),
  };
}
