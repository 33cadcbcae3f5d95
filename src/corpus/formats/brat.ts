import type { ReadOptions } from '../../recipe/corpus.ts';
import { refuse, type Problem } from '../../recipe/problem.ts';
import { placeSpans, settleOffsets, type RawSpan } from '../offsets.ts';
import { convertRow, excerpt, type Draft, type Reader } from '../reader.ts';
import { splitLines } from '../text.ts';

const ENTITY = /^T\d+\s+(\S+)\s+(\d+ \d+(?:;\d+ \d+)*)(?:\s+(.*))?$/s;
/** Relations, events, attributes, normalisations, notes and equivalences. */
const OTHER_ANNOTATION = /^([REAMN#]\d*|\*)\s/;

export const isBrat = (head: string[]): boolean => ENTITY.test(head[0]?.trim() ?? '');

function convert(text: string, annotations: string, options: ReadOptions): Omit<Draft, 'line'> {
  const spans: RawSpan[] = [];
  const inPieces: Problem[] = [];
  for (const line of splitLines(annotations).map((line) => line.trim())) {
    if (!line || OTHER_ANNOTATION.test(line)) continue;
    const [, label, ranges, quote] =
      ENTITY.exec(line) ?? refuse({ code: 'bad-entity', found: excerpt(line) });
    const edges = ranges.split(/[ ;]/).map(Number);
    // brat cuts a span at each line break. Those pieces are one entity.
    const gaps = edges.flatMap((edge, index) =>
      index % 2 === 0 && index > 0 ? text.slice(edges[index - 1], edge) : [],
    );
    if (gaps.some((gap) => gap.trim()))
      inPieces.push({ code: 'span-in-pieces', span: `${excerpt(quote ?? ranges)} (${label})` });
    else spans.push({ start: edges[0], end: edges.at(-1)!, label, quote });
  }
  const way = settleOffsets([{ text, spans }], { offsetEnd: 'exclusive', ...options });
  const draft = placeSpans(text, spans, way);
  return { ...draft, problems: [...inPieces, ...draft.problems!] };
}

/** A `.txt` file is one document, and its `.ann` file holds the spans. */
export function bratReader(text: string, annotations: string, options: ReadOptions): Reader {
  return {
    layout: { format: 'brat', labelled: !options.textOnly },
    read: () => [
      [convertRow(1, undefined, () => convert(text, options.textOnly ? '' : annotations, options))],
    ],
  };
}
