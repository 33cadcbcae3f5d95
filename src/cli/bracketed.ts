import type { Span } from '../recipe/document.ts';

/** A text on one line, with each entity as `[Paris LOC]`. */
export function bracketed(text: string, spans: Span[]): string {
  const parts = spans.map(
    ({ start, end, label }, index) =>
      `${text.slice(spans[index - 1]?.end ?? 0, start)}[${text.slice(start, end)} ${label}]`,
  );
  return (parts.join('') + text.slice(spans.at(-1)?.end ?? 0)).replace(/\s+/g, ' ');
}
