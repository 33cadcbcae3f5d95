import type { ReadOptions } from '../../recipe/corpus.ts';
import { refuse, type Problem } from '../../recipe/problem.ts';
import { placeSpans, settleOffsets, squeezed, type RawSpan } from '../offsets.ts';
import { convertRow, excerpt, type Draft, type Reader } from '../reader.ts';
import { splitLines } from '../text.ts';

const ENTITY = /^T\d+\s+(\S+)\s+(\d+ \d+(?:;\d+ \d+)*)(?:\s+(.*))?$/s;
/** Relations, events, attributes, normalisations, notes and equivalences. */
const OTHER_ANNOTATION = /^([REAMN#]\d*|\*)\s/;

const LONGEST_BREAK = 4;

export const isBrat = (head: string[]): boolean => ENTITY.test(head[0]?.trim() ?? '');

function convert(text: string, annotations: string, options: ReadOptions): Omit<Draft, 'line'> {
  const spans: RawSpan[] = [];
  const inPieces: Problem[] = [];
  const unbroken = squeezed(text);
  for (const line of splitLines(annotations).map((line) => line.trim())) {
    if (!line || OTHER_ANNOTATION.test(line)) continue;
    const [, label, ranges, quote] =
      ENTITY.exec(line) ?? refuse({ code: 'bad-entity', found: excerpt(line) });
    const edges = ranges.split(/[ ;]/).map(Number);
    // brat cuts a span at each line break. Those pieces are one entity.
    const apart = edges.some(
      (edge, index) => index % 2 === 0 && edge - edges[index - 1] > LONGEST_BREAK,
    );
    if (apart || (edges.length > 2 && !unbroken.includes(squeezed(quote ?? ''))))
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
