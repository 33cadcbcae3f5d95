// CSV and TSV.
import Papa from 'papaparse';
import { best, share } from '../reader.ts';
import { findHeader, hasCells, knownNames, nameCells, type GridRow } from '../table/header.ts';
import { isNumberedColumn } from '../table/names.ts';
import type { Table } from '../table/table.ts';
import { readLines, withoutLineEnd, type TextFile } from '../text.ts';

/** No text holds this character, so it reads a file as one column. */
const NO_DELIMITER = '\x1f';
const DELIMITERS = ['\t', ',', ';', '|', NO_DELIMITER];
const HEAD_LINES = 500;
/** A quote still open after this many lines was a stray one. */
const MAX_CELL_LINES = 2000;
/** A spreadsheet would run such a cell as a formula, so it is written after an apostrophe. */
export const FORMULA = /^'*[=+\-@\t\r]/;

// The bare parser: `Papa.parse` sets itself up anew at each call, which costs more than a row.
const parseQuoted = (record: string, delimiter: string): Papa.ParseResult<string[]> =>
  new Papa.Parser({ delimiter, newline: '\n' }).parse(record, 0, false);

/** One line's cells. Quotes that do not pair up are text. */
export function splitCells(line: string, delimiter: string): string[] {
  const parsed = line.includes('"') ? parseQuoted(line, delimiter) : undefined;
  return parsed?.errors.length === 0 ? parsed.data[0] : line.split(delimiter);
}

interface Dialect {
  delimiter: string;
  /** Takes out the spaces of a file that has one after each delimiter. */
  unpad(record: string): string;
}

function dialectOf(head: string[], delimiter: string): Dialect {
  const quotedOrGap = new RegExp(
    `(?<=^|[${delimiter}] ?)"[^"]*(?:""[^"]*)*(?:"|$)|(?<=[${delimiter}]) `,
    'g',
  );
  const outsideQuotes = head.join('').replace(/"[^"]*"/g, '"');
  const cells = outsideQuotes
    .split(delimiter)
    .slice(1)
    .filter((cell) => /^[^"\r\n]/.test(cell));
  const padded = delimiter !== '\t' && share(cells, (cell) => cell[0] === ' ') > 0.9;
  const unpad = (record: string): string =>
    padded ? record.replace(quotedOrGap, (found) => (found === ' ' ? '' : found)) : record;
  return { delimiter, unpad };
}

/**
 * Parses a record at a time, so that each has its line and a stray quote cannot swallow the rows
 * after it. Unless `final`, stops before a record that may go on in lines yet to come.
 */
function parseRecords(
  lines: string[],
  first: number,
  { delimiter, unpad }: Dialect,
  final: boolean,
): { rows: GridRow[]; used: number } {
  const rows: GridRow[] = [];
  for (let start = 0; start < lines.length; start++) {
    const line = unpad(withoutLineEnd(lines[start]));
    let parsed = line.includes('"') ? parseQuoted(line, delimiter) : undefined;
    let end = start;
    while (parsed?.errors[0]?.code === 'MissingQuotes' && end - start < MAX_CELL_LINES) {
      if (++end === lines.length) {
        if (final) break;
        return { rows, used: start };
      }
      if (lines[end].replaceAll('""', '').includes('"'))
        parsed = parseQuoted(
          unpad(withoutLineEnd(lines.slice(start, end + 1).join(''))),
          delimiter,
        );
    }
    const record = parsed?.errors.length === 0 && parsed.data.length === 1 && parsed.data[0];
    // TSV is often written without quoting, so two quotes in different rows may pair up by chance.
    const joinsRows =
      record && delimiter === '\t' && end > start && record.some((cell) => cell.includes('\t'));
    const quoted = !joinsRows && record;
    const cells = (quoted || line.split(delimiter)).map((cell) =>
      cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell,
    );
    if (!line.startsWith('```')) rows.push({ line: first + start, cells });
    if (quoted) start = end;
  }
  return { rows, used: lines.length };
}

/** How well a delimiter cuts the file into columns. Prose has commas too, but they do not line up. */
function tryDelimiter(file: TextFile, delimiter: string) {
  const head = file.head.slice(0, HEAD_LINES);
  const dialect = dialectOf(head, delimiter);
  const rows = parseRecords(head, 1, dialect, true).rows.filter(hasCells);
  const header = findHeader(rows);
  const width = header.names.length;
  const body = rows.filter(({ line }) => line >= header.line);
  const regular = share(body, ({ cells }) => cells.length === width);
  const known = header.named ? knownNames(body[0]) : 0;
  const calledTable = /\.[ct]sv$/i.test(file.name);
  const deliberate = calledTable || delimiter === '\t' || (header.named && width > 2);
  const isTable =
    width > 1
      ? known > 1 || (known > 0 && regular >= 0.5) || (deliberate && regular >= 0.8)
      : calledTable && delimiter === NO_DELIMITER;
  return isTable ? [{ dialect, header, score: known + regular + Number(width > 1) }] : [];
}

export function delimitedTable(file: TextFile): Table | undefined {
  const candidates = DELIMITERS.flatMap((delimiter) => tryDelimiter(file, delimiter));
  const chosen = best(candidates, ({ score }) => score);
  if (!chosen) return;
  const { header, dialect } = chosen;
  const { delimiter } = dialect;
  const { names, named } = header;
  const width = named ? 1 + names.findLastIndex((name) => !isNumberedColumn(name)) : names.length;
  // Editors trim the tab before an empty last cell.
  const leastCells = delimiter === '\t' && (named || width > 2) ? width - 1 : width;
  const name = (rows: GridRow[]) => nameCells(rows, header, leastCells);

  return {
    format: delimiter === '\t' ? 'TSV' : 'CSV',
    spreadsheet: true,
    async *rows() {
      let pending: string[] = [];
      let first = 1;
      for await (const { lines } of readLines(file)) {
        pending = pending.concat(lines);
        const { rows, used } = parseRecords(pending, first, dialect, false);
        pending = pending.slice(used);
        first += used;
        yield name(rows);
      }
      yield name(parseRecords(pending, first, dialect, true).rows);
    },
  };
}
