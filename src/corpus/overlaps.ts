import type { Span } from '../recipe/document.ts';
import type { Problem } from '../recipe/problem.ts';
import { excerpt } from './reader.ts';

export const describeSpan = (text: string, { start, end, label }: Span): string =>
  `${excerpt(text.slice(start, end))} (${label})`;

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

/** Hands out a text's characters to spans. A claim that fails returns the span in its way. */
export function spanClaims(text: string): (span: Span) => Span | undefined {
  const owners = new Array<Span | undefined>(text.length);
  return (span) => {
    // Claims come longest first, so any span in the way covers one of the two ends.
    const rival = owners[span.start] ?? owners[span.end - 1];
    if (!rival) owners.fill(span, span.start, span.end);
    return rival;
  };
}

const byStart = (a: Span, b: Span): number => a.start - b.start;

/** One tag a token cannot hold overlaps: the longer span stays. An exact repeat counts once. */
export function resolveOverlaps(
  text: string,
  spans: Span[],
): { spans: Span[]; problems: Problem[] } {
  spans = spans.toSorted(byStart);
  const problems: Problem[] = [];
  if (spans.every((span, index) => index === 0 || spans[index - 1].end <= span.start))
    return { spans, problems };

  const distinct = new Map(spans.map((span) => [`${span.start} ${span.end} ${span.label}`, span]));
  const longestFirst = [...distinct.values()].sort((a, b) => b.end - b.start - (a.end - a.start));
  const claim = spanClaims(text);
  const kept = longestFirst.filter((span) => {
    const rival = claim(span);
    if (rival)
      problems.push({
        code: 'span-overlap',
        span: describeSpan(text, span),
        kept: describeSpan(text, rival),
        nested: contains(rival, span),
      });
    return !rival;
  });
  return { spans: kept.sort(byStart), problems };
}
