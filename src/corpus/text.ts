import { analyse } from 'chardet';
import { ENCODINGS } from '../recipe/corpus.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import { bytesIn, sizeOf, type Content } from './content.ts';
import { checkSize } from './limits.ts';

const CHUNK_BYTES = 256 * 1024;
const DETECTION_BYTES = 16 * 1024;
const HEAD_LINES = 3000;
/** Python's csv module writes `\r\r\n` on Windows. */
const LINE = /[^\r\n]*(?:\r{0,2}\n|\r)/g;

export interface Lines {
  /** The number of the first line, from 1. */
  first: number;
  /** Each keeps its line end, since offsets may count it. */
  lines: string[];
}

/** Text that can be read several times, a chunk at a time. */
export interface Text {
  /** The first lines, from which the format is recognised. */
  head: string[];
  chunks(): AsyncIterable<string> | Iterable<string>;
}

export interface TextFile extends Text {
  name: string;
  encoding: string;
  problems: Problem[];
}

export function checkEncoding(encoding: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    refuse({ code: 'encoding-unknown', encoding });
  }
}

function detectEncoding(bytes: Uint8Array): { name: string; confidence: number } {
  const matches = analyse(bytes).map(({ name, confidence }) => ({
    name: name.replace('ASCII', 'UTF-8').replace('ISO-8859-1', 'windows-1252'),
    // 80 means valid UTF-8 with few accents, which chardet would rank below Latin-1.
    confidence: name === 'UTF-8' && confidence >= 80 ? Infinity : confidence,
  }));
  matches.sort((a, b) => b.confidence - a.confidence);
  return matches.find(({ name }) => ENCODINGS.includes(name)) ?? { name: 'UTF-8', confidence: 0 };
}

export async function openText(
  name: string,
  content: Content,
  chosenEncoding: string | undefined,
  onRead: (bytes: number) => void,
): Promise<TextFile> {
  const size = sizeOf(content);
  if (size === 0) refuse({ code: 'file-empty' });
  const bytesAt = (start: number): Promise<Uint8Array> =>
    bytesIn(content, start, start + CHUNK_BYTES);
  const start = await bytesAt(0);
  // ASCII says nothing, so the sample starts near the first other byte, and at an even one for UTF-16.
  const from = Math.max(0, start.findIndex((byte) => byte > 127) - 1000) & ~1;
  const { name: encoding, confidence } = chosenEncoding
    ? { name: chosenEncoding, confidence: 100 }
    : detectEncoding(start.subarray(from, from + DETECTION_BYTES));

  const opening = new TextDecoder(encoding).decode(start);
  // eslint-disable-next-line no-control-regex
  const controls = opening.match(/[\0\x03-\x08\x0e-\x19]/g)?.length ?? 0;
  if (
    controls > 2 + opening.length / 50 ||
    new TextDecoder().decode(start.subarray(0, 5)) === '%PDF-'
  )
    refuse({ code: 'file-not-text' });
  const head = splitLines(opening);
  if (size > CHUNK_BYTES && head.length > 1) head.pop();

  return {
    name,
    encoding,
    head: head.slice(0, HEAD_LINES),
    problems: confidence < 50 ? [{ code: 'encoding-unsure', encoding }] : [],
    async *chunks() {
      const decoder = new TextDecoder(encoding);
      for (let end = CHUNK_BYTES; end - CHUNK_BYTES < size; end += CHUNK_BYTES) {
        const bytes = await bytesAt(end - CHUNK_BYTES);
        onRead(Math.min(end, size));
        yield decoder.decode(bytes, { stream: end < size });
      }
    },
  };
}

export const splitLines = (text: string): string[] =>
  (/[\r\n]$/.test(text.slice(-1)) ? text : `${text}\n`).match(LINE) ?? [];

export function withoutLineEnd(line: string): string {
  let end = line.length;
  while (line[end - 1] === '\n' || line[end - 1] === '\r') end--;
  return line.slice(0, end);
}

export async function* readLines(file: Text): AsyncGenerator<Lines> {
  let first = 1;
  let rest = '';
  for await (const chunk of file.chunks()) {
    // A `\r` near the chunk's end may be the start of a longer line end.
    const end = chunk.lastIndexOf('\n') + 1 || chunk.slice(0, -2).lastIndexOf('\r') + 1;
    if (end > 0) {
      const lines = splitLines(rest + chunk.slice(0, end));
      yield { first, lines };
      first += lines.length;
      rest = '';
    }
    rest += chunk.slice(end);
    checkSize('record', rest.length);
  }
  if (rest) yield { first, lines: splitLines(rest) };
}

export async function readWhole(file: TextFile): Promise<string> {
  let text = '';
  for await (const chunk of file.chunks()) checkSize('record', (text += chunk).length);
  return text;
}
