// Groups a text's tokens into the units that are masked as a whole: words, phrases and entities.
import type { Document } from '../recipe/document.ts';
import type { Masking } from '../recipe/masking.ts';
import { phraseFinder } from './phrases.ts';
import type { Segmenter } from './segmenter.ts';
import type { Tokens } from './tokenizer.ts';

/** 1 for each token that is in one unit with the token before it. Undefined if none can be. */
export type Joiner = (
  tokens: Tokens,
  document: Pick<Document, 'text' | 'spans'>,
) => Uint8Array | undefined;

/** Takes stretches of the text from left to right, and joins the tokens that each one touches. */
function joining(
  { starts, ends }: Tokens,
  joined: Uint8Array,
): (start: number, end: number) => void {
  let first = 0;
  return (start, end) => {
    while (ends[first] <= start) first++;
    for (let token = first + 1; starts[token] < end; token++) joined[token] = 1;
  };
}

/** BPE and Unigram take a whole Chinese clause for a word. This parts its tokens at an offset. */
function parting({ starts, ends }: Tokens, joined: Uint8Array, text: string): (at: number) => void {
  let token = 0;
  return (at) => {
    while (ends[token] <= at) token++;
    // A space that became a token belongs to the word after it.
    if (starts[token] === at && text[at - 1]?.trim()) joined[token] = 0;
  };
}

/** Where a word, a listed phrase and an entity overlap, they make one unit: none is ever split. */
export function createJoiner(
  { masking = 'token', phrases = [] }: Masking,
  segmenter: Segmenter,
): Joiner {
  if (masking === 'token') return () => undefined;
  const eachPhrase = phraseFinder(phrases);
  return (tokens, { text, spans }) => {
    const joined = Uint8Array.from(tokens.continues);
    const [part, joinWord] = [parting(tokens, joined, text), joining(tokens, joined)];
    segmenter.eachWord(text, (start, end) => {
      part(start);
      joinWord(start, end);
      part(end);
    });
    eachPhrase(text, joining(tokens, joined));
    const joinEntity = joining(tokens, joined);
    if (masking === 'entity') for (const { start, end } of spans) joinEntity(start, end);
    return joined;
  };
}
