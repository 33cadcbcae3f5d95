import type { Problem } from '../../recipe/problem.ts';

export interface Row {
  line: number;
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
