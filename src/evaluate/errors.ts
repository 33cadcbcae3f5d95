// Where predictions and labels part ways: by kind of error, by type, and on unseen entities.
import type { Document, Span } from '../recipe/document.ts';
import type { SpanScores } from '../recipe/events.ts';
import {
  errorKindNames,
  sameSpans,
  type Confusion,
  type Disagreement,
  type ErrorKind,
  type Excerpt,
} from '../recipe/review.ts';
import { scoreSpans } from './metrics.ts';

type Group = Omit<Disagreement, 'kind'>;

/** Characters shown on each side of an error. */
const CONTEXT = 30;

const place = ({ start, end }: Span): string => `${start} ${end}`;

function kindOf({ gold, predicted }: Group): ErrorKind {
  if (predicted.length === 0) return 'missed';
  if (gold.length === 0) return 'spurious';
  return place(gold[0]) === place(predicted[0]) ? 'wrong_type' : 'wrong_boundary';
}

/** An entity that was split in two, or two that were joined, is one error. */
export function disagreements(gold: Span[], predicted: Span[]): Disagreement[] {
  const sides = [
    ...gold.map((span) => ({ span, side: 'gold' as const })),
    ...predicted.map((span) => ({ span, side: 'predicted' as const })),
  ].sort((a, b) => a.span.start - b.span.start);
  const groups: Group[] = [];
  let reach = 0;
  for (const { span, side } of sides) {
    if (span.start >= reach) groups.push({ gold: [], predicted: [] });
    groups[groups.length - 1][side].push(span);
    reach = Math.max(reach, span.end);
  }
  return groups
    .filter((group) => !sameSpans(group.gold, group.predicted))
    .map((group) => ({ kind: kindOf(group), ...group }));
}

export type DocumentError = Disagreement & { document: Document };

export function errorsByKind(
  documents: Document[],
  predicted: Span[][],
): Record<ErrorKind, DocumentError[]> {
  const all = documents.flatMap((document, index) =>
    disagreements(document.spans, predicted[index]).map((error) => ({ ...error, document })),
  );
  return Object.fromEntries(
    Object.keys(errorKindNames).map((kind) => [kind, all.filter((error) => error.kind === kind)]),
  ) as Record<ErrorKind, DocumentError[]>;
}

export function excerptOf({ kind, gold, predicted, document }: DocumentError): Excerpt {
  const { text, file, line } = document;
  const spans = [...gold, ...predicted];
  const start = Math.min(...spans.map((span) => span.start));
  const end = Math.max(...spans.map((span) => span.end));
  // A cut must not leave half of a surrogate pair.
  const before =
    start > CONTEXT
      ? `…${text.slice(start - CONTEXT, start).replace(/^\p{Cs}/u, '')}`
      : text.slice(0, start);
  const after =
    text.length > end + CONTEXT
      ? `${text.slice(end, end + CONTEXT).replace(/\p{Cs}$/u, '')}…`
      : text.slice(end);
  const shift = before.length - start;
  const moved = (span: Span): Span => ({
    ...span,
    start: span.start + shift,
    end: span.end + shift,
  });
  return {
    kind,
    text: before + text.slice(start, end) + after,
    gold: gold.map(moved),
    predicted: predicted.map(moved),
    file,
    line,
  };
}

/** A type's row adds up to its gold entities, and its column to its predicted ones. */
export function confusionOf(documents: Document[], predicted: Span[][]): Confusion {
  const spans = [...documents.map((document) => document.spans), ...predicted].flat();
  const labels = [...new Set(spans.map(({ label }) => label))].sort();
  const indexes = new Map<string | undefined, number>(labels.map((label, at) => [label, at]));
  const counts = Array.from({ length: labels.length + 1 }, () => Array(labels.length + 1).fill(0));
  const indexOf = (label: string | undefined): number => indexes.get(label) ?? labels.length;
  documents.forEach((document, index) => {
    const [gold, found] = [document.spans, predicted[index]].map(
      (side) => new Map(side.map((span) => [place(span), span.label])),
    );
    for (const at of new Set([...gold.keys(), ...found.keys()]))
      counts[indexOf(gold.get(at))][indexOf(found.get(at))]++;
  });
  return { labels, counts };
}

/** Leaves out, on both sides, each entity whose text is an entity in training, in any case. */
export function scoreUnseen(
  documents: Document[],
  predicted: Span[][],
  training: Document[],
): SpanScores {
  const wording = (text: string, { start, end }: Span): string =>
    text.slice(start, end).toLowerCase();
  const seen = new Set(
    training.flatMap(({ text, spans }) => spans.map((span) => wording(text, span))),
  );
  const unseen = (spans: Span[], index: number): Span[] =>
    spans.filter((span) => !seen.has(wording(documents[index].text, span)));
  const gold = documents.map(({ spans }, index) => unseen(spans, index));
  const { by_label, ...scores } = scoreSpans(gold, predicted.map(unseen));
  return scores;
}
