import type { Reader } from '../reader.ts';
import { readLines, type TextFile } from '../text.ts';

/** One document a line. Blank lines are not documents. */
export function plainTextReader(file: TextFile): Reader {
  return {
    layout: { format: 'plain text', labelled: false },
    async *read() {
      for await (const { first, lines } of readLines(file))
        yield lines
          .map((line, index) => ({ line: first + index, text: line.trim(), spans: [] }))
          .filter(({ text }) => text);
    },
  };
}
