import { Aligner, IntegerList } from './aligner.ts';
import { bytePairScheme } from './byte-pair.ts';
import { tokenSpellings, type TokenizerDefinition } from './definition.ts';
import type { Piece, Scheme } from './scheme.ts';
import { unigramScheme } from './unigram.ts';
import { wordPieceScheme } from './word-piece.ts';

/** Offsets are UTF-16 units of the text as given. Tokens of one character share its offsets. */
export interface Tokens {
  ids: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
  /** 1 for each token but the first of a word, as the tokenizer sees words. */
  continues: Int32Array;
}

export interface Tokenizer {
  /** Adds no special tokens and finds none: a literal [MASK] stays text. */
  encode(text: string): Tokens;
  /** The token as people would read it. */
  token(id: number): string;
  size: number;
  special: { first: number; last: number; mask: number; unknown: number; padding: number };
  specialIds: Set<number>;
}

const CACHE_SIZE = 200_000;

function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  // Most Chinese words are one character, which an array finds faster than a Map.
  const byCharacter = new Array<Value>(2 ** 16);
  return (key) => {
    if (key.length === 1) return (byCharacter[key.charCodeAt(0)] ??= compute(key));
    let value = values.get(key);
    if (value === undefined) {
      if (values.size === CACHE_SIZE) values.clear();
      values.set(key, (value = compute(key)));
    }
    return value;
  };
}

function createScheme(
  definition: TokenizerDefinition,
  unknownId: number,
  specialIds: Set<number>,
): Scheme {
  if (definition.type === 'BPE') return bytePairScheme(definition, unknownId);
  if (definition.type === 'Unigram') return unigramScheme(definition, unknownId, specialIds);
  return wordPieceScheme(definition, definition.special.unknown);
}

/** Splits a text so that the given words, longest first, are the parts with odd indices. */
function splitterAt(words: string[]): (text: string) => string[] {
  if (words.length === 0) return (text) => [text];
  const escaped = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(${escaped.join('|')})`);
  return (text) => text.split(pattern);
}

export function createTokenizer(definition: TokenizerDefinition): Tokenizer {
  const spellings = tokenSpellings(definition);
  const special = Object.fromEntries(
    Object.entries(definition.special).map(([role, token]) => [role, spellings.indexOf(token)]),
  ) as Tokenizer['special'];
  const specialIds = new Set(Object.values(special));
  for (const token of definition.added) if (token.special) specialIds.add(token.id);

  const scheme = createScheme(definition, special.unknown, specialIds);
  const aligner = new Aligner(scheme);
  const splitWord = cached(scheme.split);
  const addedIds = new Map(
    definition.added
      .filter(({ id }) => !specialIds.has(id))
      .map(({ content, id }) => [aligner.normalize(content), id]),
  );
  const splitAtAdded = splitterAt([...addedIds.keys()].filter(Boolean));

  const [ids, starts, ends, continues] = Array.from({ length: 4 }, () => new IntegerList());

  /** `partStart` keeps a piece of the scheme's prefix from reaching into the text before it. */
  function add(piece: Piece, wordStart: number, partStart: number, index = 0): void {
    const start = Math.max(wordStart + piece.start, partStart);
    const end = wordStart + piece.end;
    ids.push(piece.id);
    continues.push(index > 0 ? 1 : 0);
    starts.push(aligner.startOf(start));
    ends.push(end > start ? aligner.endOf(end - 1) : aligner.startOf(start));
  }

  function addWords(part: string, partStart: number): void {
    const prefix = scheme.prefix && part && part[0] !== scheme.prefix ? scheme.prefix : '';
    const text = prefix + part;
    for (let word; (word = scheme.words.exec(text));) {
      const wordStart = partStart + word.index - prefix.length;
      let index = 0;
      for (const piece of splitWord(word[0])) add(piece, wordStart, partStart, index++);
    }
  }

  function encode(text: string): Tokens {
    let partStart = 0;
    splitAtAdded(aligner.normalize(text)).forEach((part, index) => {
      if (index % 2 === 0) addWords(part, partStart);
      else add({ id: addedIds.get(part)!, start: 0, end: part.length }, partStart, partStart);
      partStart += part.length;
    });
    return {
      ids: ids.take(),
      starts: starts.take(),
      ends: ends.take(),
      continues: continues.take(),
    };
  }

  return {
    encode,
    token: (id) => scheme.display(spellings[id] ?? definition.special.unknown),
    size: spellings.length,
    special,
    specialIds,
  };
}
