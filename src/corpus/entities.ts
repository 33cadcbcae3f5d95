import type { ScoredSpan, Span } from '../recipe/document.ts';

/** A span as Tagsmith writes it: offsets in code points, with its text. */
export interface Entity extends Span {
  text: string;
  score?: number;
}

const SURROGATE = /[\ud800-\udfff]/;

/** True where code points and UTF-16 units count differently. */
export const hasSurrogates = (text: string): boolean => SURROGATE.test(text);

/** The UTF-16 offset of each code point, and last of the text's end. */
export function codePointOffsets(text: string): number[] {
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  return offsets;
}

export function toEntities(text: string, spans: Span[] | ScoredSpan[]): Entity[] {
  const points =
    spans.length > 0 && hasSurrogates(text)
      ? new Map(codePointOffsets(text).map((offset, point) => [offset, point]))
      : undefined;
  const toPoint = (offset: number): number => points?.get(offset) ?? offset;
  return spans.map((span) => ({
    start: toPoint(span.start),
    end: toPoint(span.end),
    label: span.label,
    text: text.slice(span.start, span.end),
    ...('score' in span && { score: span.score }),
  }));
}
