import type { Span } from '../recipe/document.ts';
import type { Tokens } from './tokenizer.ts';

const OUTSIDE = 'O';

export interface TokenSpan extends Span {
  firstToken: number;
  /** Exclusive. */
  endToken: number;
}

export const tagNames = (labels: Iterable<string>): string[] => [
  OUTSIDE,
  ...[...new Set(labels)].sort().flatMap((label) => [`B-${label}`, `I-${label}`]),
];

/**
 * Tags every token that a span touches; one that two spans touch goes to the first. `inexact` are
 * the spans that start or end inside a token, or have none. `tags` must cover the spans' labels.
 */
export function spansToTags(
  { starts, ends }: Tokens,
  spans: Span[],
  tags: string[],
): { tagIds: Int32Array; inexact: Span[] } {
  const tagIds = new Int32Array(starts.length).fill(tags.indexOf(OUTSIDE));
  const inexact: Span[] = [];
  let token = 0;
  for (const span of spans) {
    const [begin, inside] = ['B', 'I'].map((place) => tags.indexOf(`${place}-${span.label}`));
    if (begin < 0 || inside < 0) throw new RangeError(`There is no tag for ${span.label}`);
    while (token < starts.length && ends[token] <= span.start) token++;
    const first = token;
    for (; token < starts.length && starts[token] < span.end; token++) {
      tagIds[token] = token === first ? begin : inside;
    }
    const startsInside = starts[first] < span.start || ends[first - 1] > span.start;
    if (token === first || startsInside || ends[token - 1] > span.end) inexact.push(span);
  }
  return { tagIds, inexact };
}

/** Models trained elsewhere may tag in BIOES, BMES or BILOU, or with bare labels. */
function parseTag(tag: string): { label: string; opens: boolean; closes: boolean } | undefined {
  if (tag === OUTSIDE) return undefined;
  const [, place = 'I', label = tag] = /^([BIMELSU])-(.+)$/s.exec(tag) ?? [];
  return { label, opens: 'BSU'.includes(place), closes: 'ELSU'.includes(place) };
}

/** As conlleval: an I- tag that continues nothing opens a span. Spans never overlap. */
export function tagsToSpans(
  { starts, ends }: Tokens,
  tagIds: ArrayLike<number>,
  tags: string[],
): TokenSpan[] {
  const parsed = tags.map(parseTag);
  const spans: TokenSpan[] = [];
  let open: TokenSpan | undefined;
  for (let token = 0; token < starts.length; token++) {
    const tag = parsed[tagIds[token]];
    if (tag) {
      if (tag.opens || open?.label !== tag.label) {
        // Two tokens can share a character, which then stays with the earlier span.
        const start = Math.max(starts[token], spans.at(-1)?.end ?? 0);
        spans.push((open = { start, end: 0, label: tag.label, firstToken: token, endToken: 0 }));
      }
      open.end = ends[token];
      open.endToken = token + 1;
    }
    if (!tag || tag.closes) open = undefined;
  }
  return spans.filter(({ start, end }) => start < end);
}
