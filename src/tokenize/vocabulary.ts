import type { SpecialTokens, WordPieceDefinition } from './definition.ts';
import { CONTINUATION, wordPieceScheme } from './word-piece.ts';

const MOST_TOKENS = 8000;
/** Rarer words are spelt out, which teaches the model what to do with words it has never seen. */
const LEAST_COUNT = 2;
const ASCII = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));

/** A cased vocabulary of ASCII, every character of the texts, and their commonest words. */
export function buildWordPiece(texts: string[], special: SpecialTokens): WordPieceDefinition {
  const empty = {
    type: 'WordPiece',
    vocabulary: {},
    lowercase: false,
    stripAccents: false,
    splitChinese: true,
  } as const;
  const { normalize, words } = wordPieceScheme(empty, special.unknown);
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (const word of text.replace(/[^ -~]/gu, normalize).match(words) ?? []) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }

  const continuations = ASCII.filter((character) => /[a-z\d]/i.test(character));
  const tokens = new Set([...Object.values(special), ...ASCII]);
  for (const [first, ...rest] of counts.keys()) {
    tokens.add(first);
    for (const character of rest) continuations.push(character);
  }
  for (const character of new Set(continuations)) tokens.add(CONTINUATION + character);
  const common = [...counts]
    .filter(([, count]) => count >= LEAST_COUNT)
    .sort((a, b) => b[1] - a[1]);
  for (const [word] of common) if (tokens.size < MOST_TOKENS) tokens.add(word);
  return { ...empty, vocabulary: Object.fromEntries([...tokens].map((token, id) => [token, id])) };
}
