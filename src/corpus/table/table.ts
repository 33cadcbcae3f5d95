import type { Problem } from '../../recipe/problem.ts';
import { isProblem } from '../reader.ts';
import { hashText } from '../seen-texts.ts';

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

/**
 * Merges the rows that share a key, wherever they stand. A first pass counts them, so that each
 * group is held only until its last row. Problems pass through.
 */
export async function* groupRows<Merged>(
  table: Table,
  keyOf: ((row: Row) => string) | undefined,
  merge: (rows: Row[]) => Merged,
): AsyncGenerator<(Merged | Problem)[]> {
  const sizes = new Map<number, number>();
  const groups = new Map<number, Row[]>();
  if (keyOf)
    for await (const rows of table.rows())
      for (const row of rows) {
        if (isProblem(row)) continue;
        const key = hashText(keyOf(row));
        sizes.set(key, (sizes.get(key) ?? 0) + 1);
      }
  for await (const rows of table.rows())
    yield rows.flatMap((row): (Merged | Problem)[] => {
      if (isProblem(row)) return [row];
      if (!keyOf) return [merge([row])];
      const key = hashText(keyOf(row));
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      if (group.push(row) < sizes.get(key)!) return [];
      groups.delete(key);
      return [merge(group)];
    });
}
