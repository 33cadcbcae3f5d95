// Rows of unnamed cells (CSV, a worksheet, JSON lists) to rows of named ones.
import type { Problem } from '../../recipe/problem.ts';
import { best, commonest, excerpt, share } from '../reader.ts';
import { HAS_CJK } from '../tags.ts';
import { firstDataLine, isTotal } from './margins.ts';
import { NAMES, numberedColumn } from './names.ts';
import { cellText, isBlank, type Row } from './table.ts';

export interface GridRow {
  line: number;
  cells: unknown[];
}

export interface Header {
  names: string[];
  /** The header's line; or the data's first, where the columns have no names. */
  line: number;
  named: boolean;
}

const HEADER_SEARCH_ROWS = 20;

const textsOf = ({ cells }: GridRow): string[] => cells.map((cell) => cellText(cell).trim());
export const hasCells = ({ cells }: GridRow): boolean => !cells.every(isBlank);

export const knownNames = (row: GridRow): number =>
  textsOf(row).filter((cell) =>
    [NAMES.text, NAMES.title, NAMES.id, NAMES.entities, NAMES.tokens].some((n) => n.test(cell)),
  ).length;

/** Unfamiliar names are short words, and the one above the longest texts is unlike them. */
function looksLikeNames(row: GridRow, body: GridRow[]): boolean {
  const names = textsOf(row);
  const isName = (cell: unknown): boolean =>
    (typeof cell !== 'object' || cell === null) &&
    !/^[\d.]+$|[。，!?！？]|.{31}/.test(cellText(cell));
  const below = (index: number): string[] => body.map(({ cells }) => cellText(cells[index]));
  const longest = best([...names.keys()], (index) => below(index).join('').length)!;
  const name = names[longest];
  const differs = (text: string): boolean =>
    text.length > 2 * name.length || (HAS_CJK.test(text) && !HAS_CJK.test(name));
  return names.length > 1 && row.cells.every(isName) && share(below(longest), differs) > 0.7;
}

export function findHeader(sample: GridRow[]): Header {
  const rows = sample.filter(hasCells);
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const width = commonest(rows.map(({ cells }) => cells.length)) ?? 0;
  const filled = (row: GridRow): number => row.cells.filter((cell) => !isBlank(cell)).length;
  const widest = Math.max(0, ...top.map(filled));
  // A title fills fewer cells than the header and the rows below it.
  const candidates = top.filter((row) => filled(row) > widest / 2);
  const familiar = best(candidates, knownNames);
  const first = candidates[0];
  const header =
    familiar && knownNames(familiar) > (familiar === first || familiar === candidates[1] ? 0 : 1)
      ? familiar
      : first && looksLikeNames(first, rows.slice(rows.indexOf(first) + 1, 200)) && first;
  if (!header) {
    const names = Array.from({ length: width }, (_, index) => numberedColumn(index));
    return { names, line: firstDataLine(rows), named: false };
  }
  const names = textsOf(header).map((name, index, all) =>
    name && all.indexOf(name) === index ? name : numberedColumn(index),
  );
  return { names, line: header.line, named: true };
}

/** `leastCells` is how short a row may be: some formats leave out empty cells at the end. */
export function nameCells(rows: GridRow[], header: Header, leastCells: number): (Row | Problem)[] {
  const { names } = header;
  return rows.filter(hasCells).flatMap((row): (Row | Problem)[] => {
    const { line, cells } = row;
    const code = line < header.line ? 'above-header' : isTotal(row) && 'total-row';
    if (code) return [{ code, line, text: excerpt(textsOf(row).join(' ').trim()) }];
    // Files that were joined end to end repeat their header.
    if (header.named && (line === header.line || names.every((name, i) => cells[i] === name)))
      return [];
    if (cells.length < leastCells || !cells.slice(names.length).every(isBlank))
      return [{ code: 'ragged-row', line, row: '', cells: cells.length, columns: names.length }];
    return [{ line, cells: Object.fromEntries(names.map((name, i) => [name, cells[i] ?? ''])) }];
  });
}
