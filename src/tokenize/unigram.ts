import { GOLDEN_RATIO } from '../recipe/random.ts';
import { readCharacterMap } from './character-map.ts';
import type { UnigramDefinition } from './definition.ts';
import type { Piece, Scheme } from './scheme.ts';

export const WORD_START = '▁';
const UNKNOWN_PENALTY = 10;
// A character and the marks on it. Intl.Segmenter is exact but tens of times slower.
const CLUSTERS = /[^\p{Cc}\p{Cf}][\p{Grapheme_Extend}\p{Mc}\p{Join_Control}]+/gu;
// The Rust library normalises a longer cluster a character at a time.
const LONGEST_CLUSTER_BYTES = 5;

// Hashes of the pieces and of their beginnings rule out most look-ups in the vocabulary.
const HASH_BITS = 23;
const [BEGINS_PIECE, IS_PIECE] = [1, 2];
const extendHash = (hash: number, unit: number): number =>
  Math.imul(hash + unit, GOLDEN_RATIO) ^ (hash >>> 15);
const slot = (hash: number): number => hash >>> (32 - HASH_BITS);

/** The likeliest cut of a word, by Viterbi. The library's trie takes seconds to build for XLM-R. */
function pieceFinder(
  pieces: [string, number][],
  unknownId: number,
  specialIds: Set<number>,
): (word: string) => Piece[] {
  const ids = new Map<string, number>();
  const seen = new Uint8Array(2 ** HASH_BITS);
  let unknownScore = Infinity;
  pieces.forEach(([piece, score], id) => {
    unknownScore = Math.min(unknownScore, score - UNKNOWN_PENALTY);
    if (specialIds.has(id)) return;
    ids.set(piece, id);
    for (let end = 1, hash = 0; end <= piece.length; end++) {
      hash = extendHash(hash, piece.charCodeAt(end - 1));
      seen[slot(hash)] |= end === piece.length ? IS_PIECE : BEGINS_PIECE;
    }
  });

  return (word) => {
    const best = new Array<Piece & { score: number }>(word.length + 1);
    for (let start = 0, next; start < word.length; start = next) {
      next = start + (word.codePointAt(start)! > 0xffff ? 2 : 1);
      let flags = BEGINS_PIECE;
      for (let end = start + 1, hash = 0; end <= word.length; end++) {
        if (end > next && !(flags & BEGINS_PIECE)) break;
        flags = seen[slot((hash = extendHash(hash, word.charCodeAt(end - 1))))];
        const id = flags & IS_PIECE ? ids.get(word.slice(start, end)) : undefined;
        // A character that is no piece becomes the unknown token.
        if (id === undefined && end !== next) continue;
        const score = (best[start]?.score ?? 0) + (id === undefined ? unknownScore : pieces[id][1]);
        if (!best[end] || score > best[end].score) {
          best[end] = { id: id ?? unknownId, start, end, score };
        }
      }
    }
    const path: Piece[] = [];
    for (let piece = best[word.length]; piece; piece = best[piece.start]) {
      const following = path.at(-1);
      if (piece.id === unknownId && following?.id === unknownId) following.start = piece.start;
      else path.push(piece);
    }
    return path.reverse();
  };
}

/** XLM-RoBERTa's SentencePiece. A word-start mark on its own gets the first character's offsets. */
export function unigramScheme(
  { pieces, characterMap }: UnigramDefinition,
  unknownId: number,
  specialIds: Set<number>,
): Scheme {
  const rule = characterMap ? readCharacterMap(characterMap) : () => undefined;
  const findPieces = pieceFinder(pieces, unknownId, specialIds);
  const encoder = new TextEncoder();
  return {
    clusters(text) {
      const whole = [...text.matchAll(CLUSTERS)].filter(
        ([cluster]) =>
          encoder.encode(cluster).length <= LONGEST_CLUSTER_BYTES && rule(cluster) !== undefined,
      );
      return whole.length > 0 ? new Map(whole.map((match) => [match.index, match[0]])) : undefined;
    },
    normalize: (unit) => rule(unit) ?? unit,
    words: /[^\p{White_Space}▁]+/gu,
    split: (word) =>
      findPieces(WORD_START + word).map(({ id, start, end }) => ({
        id,
        start: Math.max(start - 1, 0),
        end: Math.max(end - 1, 1),
      })),
    display: (spelling) => spelling.replace(WORD_START, ''),
  };
}
