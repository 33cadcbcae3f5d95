import { excerpt, type Draft, type Reader } from '../reader.ts';
import { firstDataLine } from '../table/margins.ts';
import { readLines, type Lines, type TextFile } from '../text.ts';

const draftsIn = ({ first, lines }: Lines): Draft[] =>
  lines
    .map((line, index) => ({ line: first + index, text: line.trim(), spans: [] }))
    .filter(({ text }) => text);

/** One document a line. Blank lines are not documents. */
export function plainTextReader(file: TextFile): Reader {
  const head = draftsIn({ first: 1, lines: file.head });
  const start = firstDataLine(head.map(({ line, text }) => ({ line, cells: [text] })));
  return {
    layout: { format: 'plain text', labelled: false },
    async *read() {
      for await (const lines of readLines(file))
        yield draftsIn(lines).map((draft) =>
          draft.line < start
            ? { code: 'above-header', line: draft.line, text: excerpt(draft.text) }
            : draft,
        );
    },
  };
}
