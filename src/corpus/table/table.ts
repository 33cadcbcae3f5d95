import type { Problem } from '../../recipe/problem.ts';
import { isProblem } from '../reader.ts';

export interface Row {
  line: number;
  /** Tells apart records that share a line. */
  id?: string;
  cells: Record<string, unknown>;
}

/** What CSV, JSON, xlsx and Parquet all become. The rows can be read several times. */
export interface Table {
  format: string;
  /** People type into spreadsheets, so spaces around a text are taken as slips. */
  spreadsheet?: boolean;
  /** Names of numbered labels, by column, where the file carries them. */
  labelNames?: Record<string, string[] | undefined>;
  rows(): AsyncIterable<(Row | Problem)[]> | Iterable<(Row | Problem)[]>;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A cell that is one plain value, as text. Lists and records give the empty string. */
export const cellText = (value: unknown): string =>
  value === undefined || typeof value === 'object' ? '' : String(value);

export const isBlank = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).length === 0
    : !cellText(value).trim();

export const cellJson = (value: unknown): string =>
  typeof value === 'object' && value !== null
    ? JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? Number(item) : item))
    : cellText(value);

/** Merges each run of rows that belong together. Problems pass through in their place. */
export async function* groupRows<Merged>(
  table: Table,
  together: (first: Row, next: Row) => boolean,
  merge: (rows: Row[]) => Merged,
): AsyncGenerator<(Merged | Problem)[]> {
  let group: Row[] = [];
  for await (const rows of table.rows()) {
    const items: (Merged | Problem)[] = [];
    for (const row of rows) {
      if (group.length > 0 && (isProblem(row) || !together(group[0], row))) {
        items.push(merge(group));
        group = [];
      }
      if (isProblem(row)) items.push(row);
      else group.push(row);
    }
    yield items;
  }
  if (group.length > 0) yield [merge(group)];
}
