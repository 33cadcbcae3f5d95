import readWorkbook from 'read-excel-file/universal';
import type { ReadOptions } from '../../recipe/corpus.ts';
import type { Reader } from '../reader.ts';
import { findHeader, hasCells, nameCells, type GridRow } from '../table/header.ts';
import { tableReader } from '../table/table-reader.ts';
import { cellText } from '../table/table.ts';
import { tokenLinesReader } from './token-lines.ts';

const BATCH_ROWS = 2000;

function* inBatches<Result>(
  grid: GridRow[],
  convert: (rows: GridRow[]) => Result,
): Generator<Result> {
  for (let start = 0; start < grid.length; start += BATCH_ROWS)
    yield convert(grid.slice(start, start + BATCH_ROWS));
}

const toLines = (rows: GridRow[]): string[] =>
  rows.map(
    ({ cells }) =>
      `${cells
        .map(cellText)
        .join('\t')
        .replace(/[\r\n]/g, ' ')}\n`,
  );

/** A worksheet is a table, or has a token in each row. */
export async function sheetReader(grid: GridRow[], options: ReadOptions): Promise<Reader> {
  const top = grid.slice(0, BATCH_ROWS);
  const chunks = () => inBatches(grid, (rows) => toLines(rows).join(''));
  const header = findHeader(top);
  const rows = () => inBatches(grid, (batch) => nameCells(batch, header, 0));
  return (
    tokenLinesReader({ head: toLines(top), chunks }, options) ??
    tableReader({ format: 'xlsx', spreadsheet: true, rows }, options)
  );
}

/** The worksheets that have cells. */
export async function readSheets(blob: Blob): Promise<{ sheet: string; grid: GridRow[] }[]> {
  // Trimming a text would shift its offsets.
  return (await readWorkbook(blob, { trim: false }))
    .map(({ sheet, data }) => ({
      sheet,
      grid: data.map((cells, row) => ({ line: row + 1, cells })),
    }))
    .filter(({ grid }) => grid.some(hasCells));
}
