// Finds any of many texts inside another in one pass (Aho and Corasick, 1975), whatever their case,
// width, spacing and punctuation.
import { mix } from '../recipe/random.ts';
import { SeenTexts } from './seen-texts.ts';

const SKIPPED = 1;
const folded = new Uint16Array(2 ** 16);

/** The one code that stands for every form of a letter or digit. */
function fold(code: number): number {
  if (folded[code] === 0) {
    const letter = /[\p{L}\p{N}\p{Cs}]/u.exec(String.fromCharCode(code).normalize('NFKC'));
    folded[code] = letter ? letter[0].toUpperCase().charCodeAt(0) : SKIPPED;
  }
  return folded[code];
}

function lettersOf(text: string): number[] {
  const letters: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const letter = fold(text.charCodeAt(at));
    if (letter !== SKIPPED) letters.push(letter);
  }
  return letters;
}

const FIRST_CJK = 0x2e80;

/** Whether a text has this many letters. A Chinese character says about as much as three. */
export function hasLetters(text: string, count: number): boolean {
  for (let at = 0; at < text.length && count > 0; at++) {
    const letter = fold(text.charCodeAt(at));
    if (letter !== SKIPPED) count -= letter >= FIRST_CJK ? 3 : 1;
  }
  return count <= 0;
}

/** Exact, since `mix` is one to one. */
const edge = (node: number, letter: number): number => letter * 2 ** 32 + mix(node + mix(letter));

export class TextFinder {
  private readonly children = new SeenTexts();
  /** For each node: its longest suffix in the trie, and the letters of the longest text it ends. */
  private readonly fallbacks = [0];
  private readonly found = [0];

  constructor(texts: string[]) {
    const { children, fallbacks, found } = this;
    let growing = texts.map((text) => ({ letters: lettersOf(text), node: 0 }));
    // A level at a time, so that every shorter suffix is already there.
    for (let depth = 0; growing.length > 0; depth++) {
      growing = growing.filter(({ letters }) => letters.length > depth);
      for (const path of growing) {
        const letter = path.letters[depth];
        const key = edge(path.node, letter);
        if (children.get(key) === undefined) {
          const fallback = depth === 0 ? 0 : this.next(fallbacks[path.node], letter);
          children.set(key, fallbacks.push(fallback) - 1);
          found.push(found[fallback]);
        }
        path.node = children.get(key)!;
        if (path.letters.length === depth + 1) found[path.node] = depth + 1;
      }
    }
  }

  private next(node: number, letter: number): number {
    for (; ; node = this.fallbacks[node]) {
      const child = this.children.get(edge(node, letter));
      if (child !== undefined || node === 0) return child ?? 0;
    }
  }

  /** The stretches that the texts cover, in order and apart. */
  find(text: string): [start: number, end: number][] {
    const stretches: [number, number][] = [];
    const offsets: number[] = [];
    for (let at = 0, node = 0; at < text.length; at++) {
      const letter = fold(text.charCodeAt(at));
      if (letter === SKIPPED) continue;
      offsets.push(at);
      node = this.next(node, letter);
      if (this.found[node] === 0) continue;
      let start = offsets[offsets.length - this.found[node]];
      while (stretches.length > 0 && stretches.at(-1)![1] >= start)
        start = Math.min(start, stretches.pop()![0]);
      stretches.push([start, at + 1]);
    }
    return stretches;
  }
}
