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

/** A normalised text, with the place in the original of each of its UTF-16 units. */
interface Aligned {
  text: string;
  starts: number[];
  ends: number[];
}

const CACHE_SIZE = 200_000;

function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined) {
      if (values.size === CACHE_SIZE) values.clear();
      values.set(key, (value = compute(key)));
    }
    return value;
  };
}

function aligner(scheme: Scheme): (original: string) => Aligned {
  // Most units are one of a few thousand characters, which an array finds faster than a Map.
  const common = new Array<string>(2 ** 16);
  const normalize = (unit: string): string =>
    unit.length === 1
      ? (common[unit.charCodeAt(0)] ??= scheme.normalize(unit))
      : scheme.normalize(unit);
  return (original) => {
    const aligned: Aligned = { text: '', starts: [], ends: [] };
    let [start, copied] = [0, 0];
    for (const unit of scheme.units?.(original) ?? original) {
      const normalized = normalize(unit);
      const end = start + (unit.codePointAt(0)! > 0xffff ? 2 : 1);
      if (normalized !== unit) {
        aligned.text += original.slice(copied, start) + normalized;
        copied = start + unit.length;
      }
      for (let index = 0; index < normalized.length; index++) {
        aligned.starts.push(start);
        aligned.ends.push(end);
      }
      start += unit.length;
    }
    aligned.text += original.slice(copied);
    return aligned;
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
  const align = aligner(scheme);
  const splitWord = cached(scheme.split);
  const addedIds = new Map(
    definition.added
      .filter(({ id }) => !specialIds.has(id))
      .map(({ content, id }) => [align(content).text, id]),
  );
  const splitAtAdded = splitterAt([...addedIds.keys()].filter(Boolean));

  function encode(original: string): Tokens {
    const aligned = align(original);
    const [ids, starts, ends]: number[][] = [[], [], []];
    let partStart = 0;
    const add = (piece: Piece, wordStart: number): void => {
      const start = Math.max(wordStart + piece.start, partStart);
      const end = wordStart + piece.end;
      ids.push(piece.id);
      starts.push(aligned.starts[start] ?? original.length);
      ends.push(end > start ? aligned.ends[end - 1] : starts[starts.length - 1]);
    };
    splitAtAdded(aligned.text).forEach((part, index) => {
      if (index % 2 === 1) add({ id: addedIds.get(part)!, start: 0, end: part.length }, partStart);
      else {
        const prefix = scheme.prefix && part && part[0] !== scheme.prefix ? scheme.prefix : '';
        const text = prefix + part;
        for (let word; (word = scheme.words.exec(text));) {
          for (const piece of splitWord(word[0]))
            add(piece, partStart + word.index - prefix.length);
        }
      }
      partStart += part.length;
    });
    return { ids: new Int32Array(ids), starts: new Int32Array(starts), ends: new Int32Array(ends) };
  }

  return {
    encode,
    token: (id) => scheme.display(spellings[id] ?? definition.special.unknown),
    size: spellings.length,
    special,
    specialIds,
  };
}
