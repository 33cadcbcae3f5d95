// From a text's logits to its entities.
import type { ScoredSpan } from '../recipe/document.ts';
import { tagsToSpans } from '../tokenize/tags.ts';
import type { Tokens } from '../tokenize/tokenizer.ts';
import { argmax, logProbability } from './softmax.ts';

export interface TaggedText {
  tokens: Tokens;
  /** A row for each token, from the window that gives it most context. */
  logits: Float32Array[];
}

export interface TagScheme {
  tags: string[];
  /**
   * A head that another program trained may start entities with I-, and has usually learnt only
   * each word's first piece.
   */
  foreign?: boolean;
}

/** In these scripts the tokenizer's "word" may be a whole clause, or an entity with a particle. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u;
const isInsideWord = (pair: string): boolean =>
  /^[\p{L}\p{M}\p{N}]{2}$/u.test(pair) && !UNSPACED.test(pair);

/** The tokens that the head was taught. For a foreign one, a first piece stands for its word. */
export function taughtTokens(text: string, tagged: TaggedText, { foreign }: TagScheme): TaggedText {
  if (!foreign) return tagged;
  const { ids, starts, ends, continues } = tagged.tokens;
  const firsts = [...ids.keys()].filter(
    (at) => !continues[at] || !isInsideWord(text.slice(starts[at] - 1, starts[at] + 1)),
  );
  const pick = (values: Int32Array): Int32Array => Int32Array.from(firsts, (at) => values[at]);
  const wordEnds = Int32Array.from(firsts, (_, word) => ends[(firsts[word + 1] ?? ids.length) - 1]);
  return {
    tokens: { ids: pick(ids), starts: pick(starts), ends: wordEnds, continues: pick(continues) },
    logits: firsts.map((at) => tagged.logits[at]),
  };
}

/** Viterbi: the likeliest sequence in which every I-x follows B-x or I-x. */
function likeliestValid(logits: Float32Array[], tags: string[]): number[] {
  const opener = tags.map((tag) => (tag.startsWith('I-') ? tags.indexOf(`B${tag.slice(1)}`) : -1));
  const cameFrom = new Uint16Array(logits.length * tags.length);
  let scores = new Float64Array(tags.length).fill(-Infinity);
  let next = new Float64Array(tags.length);
  logits.forEach((row, token) => {
    const best = argmax(scores);
    for (let tag = 0; tag < tags.length; tag++) {
      const open = opener[tag];
      const from = open < 0 ? best : scores[tag] > scores[open] ? tag : open;
      next[tag] = row[tag] + (token === 0 && open < 0 ? 0 : scores[from]);
      cameFrom[token * tags.length + tag] = from;
    }
    [scores, next] = [next, scores];
  });
  const path = new Array<number>(logits.length);
  for (let token = logits.length - 1, tag = argmax(scores); token >= 0; token--) {
    path[token] = tag;
    tag = cameFrom[token * tags.length + tag];
  }
  return path;
}

/**
 * Decodes the whole text at once, so a window's edge neither splits nor repeats an entity. An
 * entity's score is the mean probability of its tokens' tags, as in Transformers.
 */
export function decode(
  { tokens, logits }: TaggedText,
  { tags, foreign }: TagScheme,
): { tagIds: number[]; spans: ScoredSpan[] } {
  const tagIds = foreign ? logits.map(argmax) : likeliestValid(logits, tags);
  const spans = tagsToSpans(tokens, tagIds, tags).map(({ firstToken, endToken, ...span }) => {
    let sum = 0;
    for (let token = firstToken; token < endToken; token++) {
      sum += Math.exp(logProbability(logits[token], tagIds[token]));
    }
    return { ...span, score: sum / (endToken - firstToken) };
  });
  return { tagIds, spans };
}
