// Finds entities in texts of any length, and scores them against labelled documents.
import { logitsOf } from '../encoder/encoder.ts';
import type { Document, ScoredSpan } from '../recipe/document.ts';
import type { Scores } from '../recipe/events.ts';
import { spansToTags, tagNames, tagsToSpans } from '../tokenize/tags.ts';
import type { Tokens } from '../tokenize/tokenizer.ts';
import { forwardAll, toWindows, type Framing, type Runner, type Window } from './examples.ts';
import { scoreSpans } from './metrics.ts';
import { argmax, logSoftmax } from './softmax.ts';

export type Tagger = Runner & Framing & { tags: string[] };

export interface TaggedText {
  tokens: Tokens;
  /** A row for each token, from the window that gives it most context. */
  logits: Float32Array[];
}

export async function* tagTexts(
  tagger: Tagger,
  texts: string[],
  signal?: AbortSignal,
): AsyncGenerator<TaggedText> {
  const waiting: Tokens[] = [];
  let rows: Float32Array[] = [];
  function* windows(): Generator<Window> {
    for (const text of texts) {
      const tokens = tagger.tokenizer.encode(text);
      waiting.push(tokens);
      yield* toWindows(tagger, tokens.ids, new Int32Array(tokens.ids.length));
    }
  }
  function* complete(): Generator<TaggedText> {
    let [done, used] = [0, 0];
    for (const tokens of waiting) {
      if (used + tokens.ids.length > rows.length) break;
      yield { tokens, logits: rows.slice(used, (used += tokens.ids.length)) };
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

/** Takes each token's likeliest tag. An entity's score is the mean probability of its tokens' tags. */
export function decode({ tokens, logits }: TaggedText, tags: string[]): ScoredSpan[] {
  const tagIds = logits.map(argmax);
  return tagsToSpans(tokens, tagIds, tags).map(({ firstToken, endToken, ...span }) => {
    let sum = 0;
    for (let token = firstToken; token < endToken; token++) {
      sum += Math.exp(logSoftmax(logits[token])[tagIds[token]]);
    }
    return { ...span, score: sum / (endToken - firstToken) };
  });
}

export const labelsOf = (documents: Document[]): Set<string> =>
  new Set(documents.flatMap(({ spans }) => spans.map(({ label }) => label)));

/** Every gold entity counts, even one whose label or boundaries the model cannot express. */
export async function scoreEntities(
  tagger: Tagger,
  documents: Document[],
  signal?: AbortSignal,
): Promise<Scores> {
  const { tags } = tagger;
  // Tags that the model lacks come after its own: they are wrong, and have no loss.
  const goldTags = [...new Set([...tags, ...tagNames(labelsOf(documents))])];
  const predicted: ScoredSpan[][] = [];
  const sums = { tokens: 0, right: 0, known: 0, loss: 0 };
  for await (const tagged of tagTexts(
    tagger,
    documents.map(({ text }) => text),
    signal,
  )) {
    const { tagIds } = spansToTags(tagged.tokens, documents[predicted.length].spans, goldTags);
    tagIds.forEach((tag, token) => {
      sums.tokens++;
      if (tag >= tags.length) return;
      sums.known++;
      sums.loss -= logSoftmax(tagged.logits[token])[tag];
      if (argmax(tagged.logits[token]) === tag) sums.right++;
    });
    predicted.push(decode(tagged, tags));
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
