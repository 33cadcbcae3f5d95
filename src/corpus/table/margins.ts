// What people put around their data: a title above it, and totals below.
import type { GridRow } from './header.ts';
import { cellText, isBlank } from './table.ts';

const MOST_TITLE_ROWS = 3;
/** Fewer rows show no pattern for a title to break. */
const LEAST_DATA_ROWS = 10;
const SENTENCE_END = /[.!?。！？]["”']?\s*$/;
const TOTAL = /^\s*((grand |sub)?totals?|sum|[合总總小共][计計])\s*[:：]?\s*$/i;

const filled = ({ cells }: GridRow): string[] =>
  cells.filter((cell) => !isBlank(cell)).map(cellText);

export function isTotal(row: GridRow): boolean {
  if (!TOTAL.test(cellText(row.cells.find((cell) => !isBlank(cell))))) return false;
  return filled(row)
    .slice(1)
    .every((cell) => /^[\d\s.,%-]+$/.test(cell));
}

/**
 * Where the data starts if there is no header, given the rows that have cells. A title is one cell
 * and no sentence, set apart by the only empty rows or by a column that all the data fills.
 */
export function firstDataLine(sample: GridRow[]): number {
  const rows = sample.filter((row) => !isTotal(row));
  const most = Math.min(MOST_TITLE_ROWS, rows.length - LEAST_DATA_ROWS);
  for (let count = 1; count <= most; count++) {
    const title = rows[count - 1];
    if (filled(title).length > 1 || SENTENCE_END.test(filled(title)[0] ?? '')) break;
    const data = rows.slice(count);
    const [{ line }] = data;
    const afterGap = line > title.line + 1 && data.every((row, index) => row.line === line + index);
    if (afterGap || data.every((row) => filled(row).length > 1)) return line;
  }
  return 0;
}
