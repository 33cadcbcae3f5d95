// Tables with a row for each entity, which repeat the text beside its offsets or its type.
import { share } from '../reader.ts';
import { isNumber } from '../tags.ts';
import { NAMES } from './names.ts';
import { cellText, groupRows, isBlank, type Row, type Table } from './table.ts';

/** The same table with a row for each text; undefined if it already has that shape. */
export function gatherEntityRows(table: Table, sample: Row[]): Table | undefined {
  const all = Object.keys(sample[0].cells);
  const text = all.find((column) => NAMES.text.test(column));
  if (!text) return;
  const [start, end, quote, type] = [NAMES.start, NAMES.end, NAMES.quote, NAMES.type].map((name) =>
    all.find((column) => column !== text && name.test(column)),
  );
  const holds = (column: string | undefined, test: (cell: string, row: Row) => boolean): boolean =>
    share(
      sample.filter(({ cells }) => column && !isBlank(cells[column])),
      (row) => test(cellText(row.cells[column!]).trim(), row),
    ) > 0.5;
  const isOffset = (cell: string, { cells }: Row): boolean =>
    isNumber(cell.replace(/\.0$/, '')) && Number(cell) <= cellText(cells[text]).length;
  const isQuote = (cell: string, { cells }: Row): boolean =>
    cell !== '' && cellText(cells[text]).includes(cell);
  const isType = (cell: string, row: Row): boolean => /^\p{L}/u.test(cell) && !isQuote(cell, row);
  const withOffsets = holds(start, isOffset) && holds(end, isOffset);
  if (!withOffsets && !(holds(quote, isQuote) && holds(type, isType))) return;

  const entityOf = ({ cells }: Row): object => ({
    ...(withOffsets && { start: cells[start!], end: cells[end!] }),
    text: cells[quote ?? ''],
    label: cells[type ?? ''],
  });
  const merge = (rows: Row[]): Row => {
    const others = Object.entries(rows[0].cells).filter(
      ([column]) => ![start, end, quote, type].includes(column),
    );
    const entities = rows.map(entityOf).filter((entity) => !Object.values(entity).every(isBlank));
    return { ...rows[0], cells: { ...Object.fromEntries(others), entities } };
  };
  return {
    ...table,
    rows: () => groupRows(table, ({ cells }) => cellText(cells[text]), merge),
  };
}
