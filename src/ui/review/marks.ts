// What the editor shows on a text: its labels, and where others see it differently.
import { spanKey, type Span } from '../../recipe/document.ts';
import { overlap, type ReviewItem } from '../../recipe/review.ts';
import type { Stretch } from './text-steps.ts';

/** A label, or a suggestion by the model or the second opinion. */
export interface Mark extends Span {
  source: 'label' | 'model' | 'opinion';
  /** One of the corpus's own labels, where the model finds no entity at all. */
  doubted?: boolean;
}

export const byStart = (a: Stretch, b: Stretch): number => a.start - b.start;
export const plain = ({ start, end, label }: Span): Span => ({ start, end, label });
export const isDisputed = ({ source, doubted }: Mark): boolean => source !== 'label' || !!doubted;

/** The spans that overlap none of the stretches. Both are in the text's order. */
export function outside(spans: Span[], stretches: Stretch[]): Span[] {
  let next = 0;
  return spans.filter((span) => {
    while (stretches[next]?.end <= span.start) next++;
    return !(next < stretches.length && overlap(span, stretches[next]));
  });
}

/** The labels, and the suggestions that differ from them and are not dismissed, in the text's order. */
export function marksOf(
  { spans, predicted }: ReviewItem,
  labels: Span[],
  opinion: Span[] | undefined,
  dismissed: string[],
): Mark[] {
  const doubted = new Set(predicted && outside(spans, predicted).map(spanKey));
  const marks = labels.map((span): Mark => ({
    ...plain(span),
    source: 'label',
    doubted: doubted.has(spanKey(span)),
  }));
  const settled = new Set([...dismissed, ...labels.map(spanKey)]);
  for (const [source, suggested = []] of [
    ['model', predicted],
    ['opinion', opinion],
  ] as const)
    for (const span of suggested) {
      if (!settled.has(spanKey(span))) marks.push({ ...plain(span), source });
      settled.add(spanKey(span));
    }
  return marks.sort(byStart);
}
