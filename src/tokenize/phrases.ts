// Finds the entries of a word list in a text.
import { UNSPACED } from './segmenter.ts';

/** `phrase` is the entry's index in the list. */
export type Visit = (start: number, end: number, phrase: number) => void;

const SPACED_LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;
/** Matches between two letters or digits of a script that has spaces, and inside a grapheme. */
const INSIDE_WORD = new RegExp(
  `(?<=${SPACED_LETTER}\\p{M}*)${SPACED_LETTER}|\\p{M}|\\p{Emoji_Modifier}|\\u200d|(?<=\\u200d)`,
  'uy',
);
const PREFIX = -1;

function isInsideWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return INSIDE_WORD.test(text);
}

/** Evens out width, the kind of space and perhaps case, and leaves offsets as they are. */
const fold = (text: string, matchCase: boolean): string =>
  text.replace(/[\p{Lu}！-～]|[^\S ]/gu, (character) => {
    const narrow = character.normalize('NFKC').replace(/\s/, ' ');
    const plain = matchCase ? narrow : narrow.toLowerCase();
    return plain.length === character.length ? plain : character;
  });

/** From left to right, the longest entry that starts at each place. Matches do not overlap. */
export function phraseFinder(
  phrases: string[],
  matchCase = false,
): (text: string, visit: Visit) => void {
  if (phrases.length === 0) return () => {};
  /** Every start of an entry, with the entry's index if it is a whole one. */
  const starts = new Map<string, number>();
  phrases.forEach((phrase, index) => {
    const entry = fold(phrase, matchCase).trim().replace(/ +/g, ' ');
    for (let end = 1; end <= entry.length; end++)
      if (!starts.has(entry.slice(0, end))) starts.set(entry.slice(0, end), PREFIX);
    if (starts.get(entry) === PREFIX) starts.set(entry, index);
  });

  return (original, visit) => {
    const text = fold(original, matchCase);
    for (let start = 0; start < text.length; start++) {
      if (!starts.has(text[start]) || isInsideWord(text, start)) continue;
      let [longest, phrase] = [0, PREFIX];
      for (let end = start + 1; end <= text.length; end++) {
        const found = starts.get(text.slice(start, end));
        if (found === undefined) break;
        if (found !== PREFIX && !isInsideWord(text, end)) [longest, phrase] = [end, found];
      }
      if (phrase === PREFIX) continue;
      visit(start, longest, phrase);
      start = longest - 1;
    }
  };
}
