import type { FileLayout } from '../recipe/corpus.ts';
import type { Span } from '../recipe/document.ts';
import { ProblemError, type Problem } from '../recipe/problem.ts';

/** The one type of a file that names none. */
export const UNNAMED_TYPE = 'ENT';

/** A document as its format gives it: spans may still overlap or repeat. */
export interface Draft {
  line: number;
  id?: string;
  text: string;
  spans: Span[];
  /** Spans that were left out of it. */
  problems?: Problem[];
}

/** What every format provides. Each row of the file ends as a draft or as a problem. */
export interface Reader {
  layout: FileLayout;
  read(): AsyncIterable<(Draft | Problem)[]> | Iterable<(Draft | Problem)[]>;
}

export const isProblem = (item: object): item is Problem => 'code' in item;

/** Converts one row. A refusal costs that row alone, and is returned with its place. */
export function convertRow(
  line: number,
  id: string | undefined,
  convert: () => Omit<Draft, 'line'>,
): Draft | Problem {
  try {
    return { line, id, ...convert() };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { line, ...error.problem, row: id ?? '' } as Problem;
  }
}

export const excerpt = (text: string, length = 40): string =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;

/** The fraction of the items that pass the test; 0 of none. */
export const share = <Item>(items: Item[], test: (item: Item, index: number) => unknown): number =>
  items.filter(test).length / (items.length || 1);

/** The first item with the highest score. */
export function best<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

export function commonest<Item>(items: Item[]): Item | undefined {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return best([...counts], ([, count]) => count)?.[0];
}
