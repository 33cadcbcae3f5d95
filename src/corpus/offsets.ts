// Entities that come with offsets: which way a file counts them, and where they then fall.
import {
  OFFSET_ENDS,
  OFFSET_UNITS,
  type OffsetConvention,
  type ReadOptions,
} from '../recipe/corpus.ts';
import type { Span } from '../recipe/document.ts';
import { refuse } from '../recipe/problem.ts';
import { codePointOffsets, hasSurrogates } from './entities.ts';
import { splitsLatinWord } from './entity-strings.ts';
import { best, excerpt, type Draft } from './reader.ts';

/** Offsets as the file counts them, and the entity's text if the file repeats it. */
export interface RawSpan extends Span {
  quote?: string;
}

/** A long document survives this share of misplaced spans; any other row is left out whole. */
const TOLERATED_MISPLACED = 0.02;
/** Inclusive ends are the rarer kind, so a stray empty span must not be enough to choose them. */
const INCLUSIVE_HANDICAP = 0.05;

/** Tools quote line breaks as spaces, as `\n` or not at all. */
export const squeezed = (text: string): string => text.replace(/\s|\\n/g, '').normalize();

function spanPlacer(text: string): (raw: RawSpan, way: OffsetConvention) => Span | undefined {
  const points = hasSurrogates(text) ? codePointOffsets(text) : undefined;
  const splitsPair = (offset: number): boolean => text.codePointAt(offset - 1)! > 0xffff;
  return ({ start, end, label, quote }, way) => {
    if (way.end === 'inclusive') end++;
    if (points && way.unit === 'code-points') [start, end] = [points[start], points[end]];
    if (!(start >= 0 && start < end && end <= text.length)) return;
    if (splitsPair(start) || splitsPair(end)) return;
    const found = text.slice(start, end);
    if (quote && found !== quote && squeezed(found) !== squeezed(quote)) return;
    return { start, end, label };
  };
}

/**
 * Tries each convention on a sample. Spans that miss their quoted text or the text's bounds count
 * against it, as do edges inside a word, on a space or on a stop. So does, in a text with emoji
 * or rare characters, an entity that no other text has.
 */
export function settleOffsets(
  sample: { text: string; spans: RawSpan[] }[],
  options: ReadOptions,
): OffsetConvention {
  const rows = sample.map((row) => ({
    ...row,
    place: spanPlacer(row.text),
    plain: !hasSurrogates(row.text),
  }));
  const fit = (way: OffsetConvention): number => {
    const known = new Set<string>();
    const toRecognise: string[] = [];
    let faults = 0;
    for (const { text, spans, place, plain } of rows)
      for (const raw of spans) {
        const span = place(raw, way);
        const found = span ? text.slice(span.start, span.end) : '';
        if (plain) known.add(found);
        else toRecognise.push(found);
        if (way.end === 'inclusive') faults += INCLUSIVE_HANDICAP;
        if (!span) faults += 2;
        else if (splitsLatinWord(text, span.start) || splitsLatinWord(text, span.end)) faults++;
        else if (/^[\s,，。、；]|[\s,，。、；]$/.test(found)) faults++;
      }
    return toRecognise.filter((found) => found && known.has(found)).length / 2 - faults;
  };
  const ends = options.offsetEnd ? [options.offsetEnd] : OFFSET_ENDS;
  const units = options.offsetUnit ? [options.offsetUnit] : OFFSET_UNITS;
  const ways = ends.flatMap((end) => units.map((unit) => ({ unit, end })));
  return best(ways, fit)!;
}

const describeRaw = ({ start, end, label, quote }: RawSpan): string =>
  `${quote ? excerpt(quote) : 'the span'} (${label}, ${start} to ${end})`;

export function placeSpans(
  original: string,
  raws: RawSpan[],
  way: OffsetConvention,
): Omit<Draft, 'line'> {
  // One file can mix units: Label Studio counts UTF-16, and imported predictions do not.
  const otherUnit = { ...way, unit: OFFSET_UNITS.find((unit) => unit !== way.unit)! };
  const attempt = (text: string) => {
    const place = spanPlacer(text);
    const placed = raws.map((raw) => place(raw, way) ?? (raw.quote && place(raw, otherUnit)));
    const misplaced = raws.filter((_, index) => !placed[index]);
    return { text, spans: placed.filter((span) => !!span), misplaced };
  };
  let result = attempt(original);
  if (result.misplaced.some(({ quote }) => quote)) {
    // The text's line ends may have been converted since it was annotated.
    const converted = ['\n', '\r\n'].map((end) => attempt(original.replace(/\r?\n/g, end)));
    result = best([result, ...converted], ({ spans }) => spans.length)!;
  }
  const { text, spans, misplaced } = result;
  if (misplaced.length > raws.length * TOLERATED_MISPLACED)
    refuse({ code: 'span-misplaced', span: describeRaw(misplaced[0]) });
  return {
    text,
    spans,
    problems: misplaced.map((raw) => ({ code: 'span-left-out', span: describeRaw(raw) })),
  };
}
