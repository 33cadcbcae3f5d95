import { spanKey, type Span } from '../recipe/document.ts';
import type { SpanScores } from '../recipe/events.ts';

type Counts = Record<'gold' | 'predicted' | 'right', number>;

const ratio = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

const toScores = ({ gold, predicted, right }: Counts): SpanScores => ({
  precision: ratio(right, predicted),
  recall: ratio(right, gold),
  f1: ratio(2 * right, gold + predicted),
  support: gold,
});

/** Micro-averaged scores, as seqeval's: a span is right if its offsets and label all are. */
export function scoreSpans(
  gold: Span[][],
  predicted: Span[][],
): SpanScores & { by_label: Record<string, SpanScores> } {
  const total: Counts = { gold: 0, predicted: 0, right: 0 };
  const byLabel = new Map<string, Counts>();
  const count = (kind: keyof Counts, { label }: Span): void => {
    if (!byLabel.has(label)) byLabel.set(label, { gold: 0, predicted: 0, right: 0 });
    byLabel.get(label)![kind]++;
    total[kind]++;
  };

  gold.forEach((spans, document) => {
    const unmatched = new Set(spans.map(spanKey));
    for (const span of spans) count('gold', span);
    for (const span of predicted[document]) {
      count('predicted', span);
      if (unmatched.delete(spanKey(span))) count('right', span);
    }
  });
  const labels = [...byLabel.keys()].sort();
  return {
    ...toScores(total),
    by_label: Object.fromEntries(labels.map((label) => [label, toScores(byLabel.get(label)!)])),
  };
}
