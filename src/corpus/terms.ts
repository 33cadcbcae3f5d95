// A text as a bag of terms: words where a script has spaces, and elsewhere characters and their pairs.
import { GOLDEN_RATIO, mix } from '../recipe/random.ts';

/** Terms are hashed into this many slots, so no vocabulary is kept. */
export const TERM_SLOTS = 2 ** 22;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Cs}]/u;
const [BREAK, ALONE] = [1, 2];
const kinds = new Uint16Array(2 ** 16);

/** `BREAK`, `ALONE`, or for part of a word its lower-case code. */
function kindOf(code: number): number {
  const character = String.fromCharCode(code).normalize('NFKC').toLowerCase()[0];
  if (UNSPACED.test(character)) return ALONE;
  return /[\p{L}\p{M}\p{N}]/u.test(character) ? character.charCodeAt(0) : BREAK;
}

/** Gives a text's distinct terms, in an array that the next call reuses. */
export function termReader(): (text: string) => Int32Array {
  // A bit a term, which fits the processor's cache.
  const seen = new Int32Array(TERM_SLOTS / 32);
  const terms = new Int32Array(TERM_SLOTS);
  let count = 0;
  function add(hash: number): void {
    const term = mix(hash) & (TERM_SLOTS - 1);
    const bit = 1 << (term & 31);
    if (!(seen[term >> 5] & bit)) terms[count++] = term;
    seen[term >> 5] |= bit;
  }
  return (text) => {
    while (count > 0) seen[terms[--count] >> 5] = 0;
    let word = 0;
    let previous = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 0;
      const kind = (kinds[code] ||= kindOf(code));
      if (kind > ALONE) word = Math.imul(word ^ (word >>> 15) ^ kind, GOLDEN_RATIO);
      else if (word !== 0) {
        add(word);
        word = 0;
      }
      if (kind === ALONE) add(code);
      if (kind === ALONE && previous !== 0) add((previous << 16) | code);
      previous = kind === ALONE ? code : 0;
    }
    return terms.subarray(0, count);
  };
}
