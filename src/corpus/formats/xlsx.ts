import readWorkbook from 'read-excel-file/universal';
import { findHeader, hasCells, nameCells } from '../table/header.ts';
import type { Table } from '../table/table.ts';

const BATCH_ROWS = 2000;

/** A table for each worksheet that has cells, by the sheet's name. */
export async function xlsxTables(blob: Blob): Promise<Map<string, Table>> {
  const tables = new Map<string, Table>();
  // Trimming a text would shift its offsets.
  for (const { sheet, data } of await readWorkbook(blob, { trim: false })) {
    const grid = data.map((cells, index) => ({ line: index + 1, cells })).filter(hasCells);
    if (grid.length === 0) continue;
    const header = findHeader(grid.slice(0, BATCH_ROWS));
    tables.set(sheet, {
      format: 'xlsx',
      spreadsheet: true,
      *rows() {
        for (let start = 0; start < grid.length; start += BATCH_ROWS)
          yield nameCells(grid.slice(start, start + BATCH_ROWS), header, 0);
      },
    });
  }
  return tables;
}
