// Finds words in scripts that have no spaces.
import { IntegerList } from './aligner.ts';

const SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Thai', 'Lao', 'Khmer', 'Myanmar'];
export const UNSPACED = `ー${SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}`;

/** The time that Intl.Segmenter takes grows with the square of a text's length. */
const RUNS = new RegExp(`[${UNSPACED}]{1,1000}`, 'gu');

/**
 * Intl.Segmenter's dictionary changes with the browser. So this records the length of each word
 * that it finds, and one made from that record gives the same words for the same texts in turn.
 */
export class Segmenter {
  private readonly intl = new Intl.Segmenter('zh', { granularity: 'word' });
  private readonly found = new IntegerList();
  private replayed = 0;

  constructor(private lengths?: Uint16Array) {}

  /** Calls `visit` with each word's offsets, in order. */
  eachWord(text: string, visit: (start: number, end: number) => void): void {
    for (const { 0: run, index } of text.matchAll(RUNS)) {
      const words = this.lengths ? undefined : this.intl.segment(run);
      for (let at = 0, length; at < run.length; at += length) {
        // `containing` is faster than the iterator.
        length = words ? words.containing(at)!.segment.length : this.lengths![this.replayed++];
        if (words) this.found.push(length);
        visit(index + at, index + at + length);
      }
    }
  }

  /** Ends the recording. */
  record(): Uint16Array {
    return (this.lengths ??= Uint16Array.from(this.found.take()));
  }
}
