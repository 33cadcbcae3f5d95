// JSON and JSONL, a record at a time.
import type { Problem } from '../../recipe/problem.ts';
import { checkSize } from '../limits.ts';
import { best, isProblem, share } from '../reader.ts';
import { knownNames } from '../table/header.ts';
import { parseLiteral } from '../table/literal.ts';
import { NAMES, numberedColumn } from '../table/names.ts';
import { cellText, isRecord, type Row, type Table } from '../table/table.ts';
import { isTag } from '../tags.ts';
import { readLines, type TextFile } from '../text.ts';

interface Source {
  line: number;
  lastLine: number;
  json: string;
}

const IGNORED_LINE = /^\s*($|```|\/\/)/;
const OPENING = /^\s*(\[\s*)*(\{\s*["'}]|\[\s*(\(\s*)?["'\]]|\[\s*\d+\s*,\s*["'])/;

async function* lineSources(file: TextFile): AsyncGenerator<Source[]> {
  for await (const { first, lines } of readLines(file))
    yield lines
      .map((json, index) => ({ line: first + index, lastLine: first + index, json }))
      .filter(({ json }) => !IGNORED_LINE.test(json));
}

/** Cuts out the items of one long list, or records that follow each other, by their brackets. */
async function* bracketSources(
  file: TextFile,
  firstLine: number,
  inList: boolean,
): AsyncGenerator<Source[]> {
  const outer = inList ? 1 : 0;
  let [line, start, depth] = [1, 0, 0];
  let [quote, escaped] = ['', false];
  let json = '';
  let previous = '';
  for await (const chunk of file.chunks()) {
    const sources: Source[] = [];
    let from = 0;
    const cut = (end: number): void => {
      if (start) sources.push({ line: start, lastLine: line, json: json + chunk.slice(from, end) });
      [json, start] = ['', 0];
    };
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at];
      if (character === '\r' || (character === '\n' && previous !== '\r')) line++;
      previous = character;
      if (line < firstLine) continue;
      if (quote) {
        // No string spans lines, so a missing quote is confined to its own.
        if (character === '\n' || (character === quote && !escaped)) quote = '';
        escaped = !escaped && character === '\\';
      } else if (character === ']' || character === '}' || character === ')') {
        if (--depth <= outer) cut(depth === outer ? at + 1 : at);
      } else if (character === ',') {
        if (depth === outer) cut(at);
      } else if (character > ' ') {
        if (!start && depth === outer && character !== '`') [start, from] = [line, at];
        if (character === '[' || character === '{' || character === '(') depth++;
        if (character === '"' || character === "'") quote = character;
      }
    }
    if (start) checkSize('record', (json += chunk.slice(from)).length);
    yield sources;
  }
  // A file that was cut short between two records must not pass for a whole one.
  if (start || depth > 0) yield [{ line: start || line, lastLine: line, json }];
}

/** The records inside a wrapper, such as ClickHouse's `data` or the columns that pandas writes. */
function unwrap(value: unknown): unknown[] {
  if (!isRecord(value) || isRecord(value.data)) return [value];
  const entries = Object.entries(value);
  const texts = entries.find(([key]) => NAMES.text.test(key))?.[1];
  // A list of single words is one sentence's tokens, not a column of texts.
  const isColumn = Array.isArray(texts)
    ? texts.some((text) => /\S\s\S|\p{sc=Han}{6}/u.test(cellText(text)))
    : isRecord(texts);
  if (isColumn)
    return Object.keys(texts!).map((row) =>
      Object.fromEntries(entries.map(([key, column]) => [key, Object(column)[row]])),
    );
  const lists = entries.flatMap(([key, cell]) =>
    key !== 'meta' && Array.isArray(cell) && typeof cell[0] === 'object' ? [cell] : [],
  );
  const holdsSpans = ([item]: unknown[]): boolean =>
    Object.keys(Object(item)).some((key) => NAMES.start.test(key));
  if (texts !== undefined || lists.length === 0 || lists.some(holdsSpans)) return [value];
  if (entries.some(([key]) => NAMES.id.test(key))) return [value];
  const records = best(lists, (list) => list.length)!;
  return Array.isArray(value.columns) ? [value.columns, ...records] : records;
}

const isTaggedToken = (item: unknown): item is unknown[] =>
  Array.isArray(item) && item.length > 1 && isTag(cellText(item.at(-1)));

export function jsonTable(file: TextFile): Table | undefined {
  const lines = file.head.filter((line) => !IGNORED_LINE.test(line)).slice(0, 50);
  const opening = lines.join('').slice(0, 1000);
  const isWhole = (line: string): boolean =>
    OPENING.test(line.slice(0, 200)) &&
    /[}\]]$/.test(line.trimEnd().slice(-1)) &&
    !!parseLiteral(line);
  const opensOnly = /^\s*[[{]\s*$/.test(lines[0] ?? '') || /^\s*\[\s*[[{(]/.test(opening);
  const perLine = lines.length > 1 && !opensOnly && share(lines, isWhole) >= 0.5;
  if (!perLine && !OPENING.test(opening)) return;
  const inList = !perLine && opening.trimStart().startsWith('[');

  return {
    format: perLine ? 'JSONL' : 'JSON',
    async *rows() {
      let names: string[] | undefined;
      let [count, previousLine] = [0, 0];
      const toRows = (value: unknown, { line, lastLine }: Source): (Row | Problem)[] => {
        if (typeof value === 'string') return [{ line, cells: { text: value } }];
        if (Array.isArray(value) && value.length > 0 && value.every(isTaggedToken))
          return [
            {
              line,
              cells: {
                tokens: value.map(([token]) => token),
                tags: value.map((pair) => pair.at(-1)),
              },
            },
          ];
        if (Array.isArray(value)) {
          const isHeader = !names && knownNames({ line, cells: value }) > 0;
          names ??= isHeader ? value.map(cellText) : [];
          const cells = value.map((cell, index) => [names![index] ?? numberedColumn(index), cell]);
          return isHeader ? [] : [{ line, cells: Object.fromEntries(cells) }];
        }
        if (!isRecord(value)) return [{ code: 'bad-json', line, lastLine, row: '' }];
        // Label Studio keeps a task's own columns under `data`.
        const { data, ...task } = value;
        return [{ line, cells: isRecord(data) ? { ...data, ...task } : value }];
      };
      const firstLine = file.head.indexOf(lines[0]) + 1;
      for await (const sources of perLine
        ? lineSources(file)
        : bracketSources(file, firstLine, inList))
        yield sources.flatMap((source) => {
          const value = parseLiteral(source.json);
          const rows = (perLine || inList ? [value] : unwrap(value)).flatMap((v) =>
            toRows(v, source),
          );
          return rows.map((row) => {
            const id = `no. ${++count}`;
            const sharesLine = row.line === previousLine;
            previousLine = source.line;
            return !sharesLine ? row : isProblem(row) ? { ...row, row: id } : { ...row, id };
          });
        });
    },
  };
}
