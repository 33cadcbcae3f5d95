// CSV and TSV.
import Papa from 'papaparse';
import { best, share } from '../reader.ts';
import { findHeader, hasCells, knownNames, nameCells, type GridRow } from '../table/header.ts';
import type { Table } from '../table/table.ts';
import { readLines, withoutLineEnd, type TextFile } from '../text.ts';

const DELIMITERS = ['\t', ', ', '; ', ',', ';', '|'];
/** A quote still open after this many lines was a stray one. */
const MAX_CELL_LINES = 2000;
/** A spreadsheet would run such a cell as a formula, so it is written after an apostrophe. */
export const FORMULA = /^'*[=+\-@\t\r]/;

const parseQuoted = (record: string, delimiter: string): Papa.ParseResult<string[]> =>
  Papa.parse<string[]>(record, { delimiter, newline: '\n' });

/** One line's cells. Quotes that do not pair up are text. */
export function splitCells(line: string, delimiter: string): string[] {
  const parsed = line.includes('"') ? parseQuoted(line, delimiter) : undefined;
  return parsed?.errors.length === 0 ? parsed.data[0] : line.split(delimiter);
}

/**
 * Parses a record at a time, so that each has its line and a stray quote cannot swallow the rows
 * after it. Unless `final`, stops before a record that may go on in lines yet to come.
 */
function parseRecords(
  lines: string[],
  first: number,
  delimiter: string,
  final: boolean,
): { rows: GridRow[]; used: number } {
  const rows: GridRow[] = [];
  for (let start = 0; start < lines.length; start++) {
    const line = withoutLineEnd(lines[start]);
    let parsed = line.includes('"') ? parseQuoted(line, delimiter) : undefined;
    let end = start;
    while (parsed?.errors[0]?.code === 'MissingQuotes' && end - start < MAX_CELL_LINES) {
      if (++end === lines.length) {
        if (final) break;
        return { rows, used: start };
      }
      if (lines[end].replaceAll('""', '').includes('"'))
        parsed = parseQuoted(withoutLineEnd(lines.slice(start, end + 1).join('')), delimiter);
    }
    const quoted =
      parsed?.errors.length === 0 && parsed.data.length === 1 ? parsed.data[0] : undefined;
    const cells = (quoted ?? line.split(delimiter)).map((cell) =>
      cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell,
    );
    if (!line.startsWith('```')) rows.push({ line: first + start, cells });
    if (quoted) start = end;
  }
  return { rows, used: lines.length };
}

/** Undefined for prose, whose commas do not line up under a header. */
export function delimitedTable(file: TextFile): Table | undefined {
  const calledTable = /\.[ct]sv$/i.test(file.name);
  const candidates = DELIMITERS.map((delimiter) => {
    const rows = parseRecords(file.head.slice(0, 500), 1, delimiter, true).rows.filter(hasCells);
    const header = findHeader(rows);
    const width = header.names.length;
    const body = rows.filter(({ line }) => line >= header.line);
    const regular = share(body, ({ cells }) => cells.length === width);
    const known = header.named ? knownNames(body[0]) : 0;
    const bareDelimiter = delimiter.trim() || delimiter;
    const isTable =
      width > 1
        ? known > 1 ||
          (regular >= 0.5 && known > 0) ||
          (regular >= 0.9 &&
            (delimiter === '\t' || (header.named && (calledTable || width > 2)))) ||
          (regular >= 0.9 && calledTable && delimiter === bareDelimiter)
        : calledTable && delimiter === ',';
    return { delimiter, header, isTable, score: known + regular + (width > 1 ? 1 : 0) };
  });
  const chosen = best(
    candidates.filter(({ isTable }) => isTable),
    ({ score }) => score,
  );
  if (!chosen) return;
  const { delimiter, header } = chosen;
  const width = header.names.length;
  // Editors trim the tab before an empty last cell.
  const leastCells =
    header.names.findLastIndex((name, i) => name !== String(i + 1) || !header.named) +
    (delimiter === '\t' ? 0 : 1);
  const name = (rows: GridRow[]) =>
    nameCells(
      width > 1 ? rows : rows.map(({ line, cells }) => ({ line, cells: [cells.join(delimiter)] })),
      header,
      leastCells,
    );

  return {
    format: delimiter === '\t' ? 'TSV' : 'CSV',
    spreadsheet: true,
    async *rows() {
      let pending: string[] = [];
      let first = 1;
      for await (const { lines } of readLines(file)) {
        pending = pending.concat(lines);
        const { rows, used } = parseRecords(pending, first, delimiter, false);
        pending = pending.slice(used);
        first += used;
        yield name(rows);
      }
      yield name(parseRecords(pending, first, delimiter, true).rows);
    },
  };
}
