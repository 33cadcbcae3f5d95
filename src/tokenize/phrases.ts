// Finds the entries of a word list in a text.
import { UNSPACED } from './segmenter.ts';

export type Visit = (start: number, end: number) => void;

/** Matches between two letters or digits of a script that has spaces. */
const SPACED_LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;
const INSIDE_WORD = new RegExp(`(?<=${SPACED_LETTER})${SPACED_LETTER}`, 'uy');

function isInsideWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return INSIDE_WORD.test(text);
}

/** Evens out case, width and the kind of space, and leaves offsets as they are. */
const fold = (text: string): string =>
  text.replace(/[\p{Lu}\s！-～]/gu, (character) => {
    const plain = character.normalize('NFKC').toLowerCase().replace(/\s/, ' ');
    return plain.length === character.length ? plain : character;
  });

/** From left to right, the longest entry that starts at each place. Matches do not overlap. */
export function phraseFinder(phrases: string[]): (text: string, visit: Visit) => void {
  if (phrases.length === 0) return () => {};
  /** Every start of an entry, and whether it is a whole one. */
  const isWhole = new Map<string, boolean>();
  for (const phrase of phrases) {
    const entry = fold(phrase).trim().replace(/ +/g, ' ');
    for (let end = 1; end < entry.length; end++)
      if (!isWhole.has(entry.slice(0, end))) isWhole.set(entry.slice(0, end), false);
    isWhole.set(entry, true);
  }

  return (original, visit) => {
    const text = fold(original);
    for (let start = 0; start < text.length; start++) {
      let longest = 0;
      for (let end = start + 1; end <= text.length; end++) {
        const whole = isWhole.get(text.slice(start, end));
        if (whole === undefined) break;
        if (whole && !isInsideWord(text, end)) longest = end;
      }
      if (longest === 0 || isInsideWord(text, start)) continue;
      visit(start, longest);
      start = longest - 1;
    }
  };
}
