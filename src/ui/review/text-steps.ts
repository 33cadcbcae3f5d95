// Moves through a text by whole graphemes or words, so that no selection splits an emoji.
export interface Stretch {
  start: number;
  end: number;
}

export type Direction = -1 | 1;
export type Unit = 'word' | 'grapheme';

/** A dictionary's Chinese words cut across entities, so there a step is one character. */
const BY_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

export class TextSteps {
  readonly #segments: Record<Unit, Intl.Segments>;

  constructor(private readonly text: string) {
    const by = (granularity: Unit) => new Intl.Segmenter('en', { granularity }).segment(text);
    this.#segments = { word: by('word'), grapheme: by('grapheme') };
  }

  #unitAt(offset: number, unit: Unit): Stretch {
    const { index, segment } = this.#segments[unit].containing(offset)!;
    if (unit === 'word' && BY_CHARACTER.test(segment)) return this.#unitAt(offset, 'grapheme');
    return { start: index, end: index + segment.length };
  }

  /** The nearest unit after or before an offset that is not white space. */
  next(offset: number, direction: Direction, unit: Unit): Stretch | undefined {
    let at = direction > 0 ? offset : offset - 1;
    while (/\s/.test(this.text[at] ?? '')) at += direction;
    if (at < 0 || at >= this.text.length) return undefined;
    const { start, end } = this.#unitAt(at, unit);
    return direction > 0
      ? { start: Math.max(start, offset), end }
      : { start, end: Math.min(end, offset) };
  }

  /** Widened to whole graphemes, without white space at its ends. Undefined if nothing is left. */
  snap({ start, end }: Stretch): Stretch | undefined {
    if (!this.text.slice(start, end).trim()) return undefined;
    return {
      start: this.#unitAt(this.next(start, 1, 'grapheme')!.start, 'grapheme').start,
      end: this.#unitAt(this.next(end, -1, 'grapheme')!.end - 1, 'grapheme').end,
    };
  }

  /** With one end moved by a unit. Undefined if it cannot move that way. */
  resize(
    stretch: Stretch,
    edge: keyof Stretch,
    direction: Direction,
    unit: Unit,
  ): Stretch | undefined {
    const step = this.next(stretch[edge], direction, unit);
    return step && this.snap({ ...stretch, [edge]: direction > 0 ? step.end : step.start });
  }
}
