import { wording as builtIn } from '#wording';
import { formatPlace } from './format.ts';
import type { Wording } from './problems/en.ts';

const TABLES = { en: () => import('./problems/en.ts'), zh: () => import('./problems/zh.ts') };
export type Language = keyof typeof TABLES;

/** English under Node. A browser starts with none, and loads only its reader's language. */
let wording: Partial<Wording> = builtIn;

export async function loadWording(language: Language): Promise<void> {
  ({ wording } = await TABLES[language]());
}

type FactsOf<Code extends keyof Wording> =
  Parameters<Wording[Code]> extends [infer Facts] ? Facts : unknown;

/** A code and its facts, as plain data: it crosses to a worker whole and is worded at the edge. */
export type Problem = {
  [Code in keyof Wording]: { code: Code; file?: string; line?: number } & FactsOf<Code>;
}[keyof Wording];

/** The cause and the next step, without the place. */
export const problemMessage = (problem: Problem): string =>
  (wording[problem.code] as ((facts: Problem) => string) | undefined)?.(problem) ??
  JSON.stringify(problem);

export function describeProblem(problem: Problem): string {
  const place = formatPlace(problem);
  return place ? /* @wc-include */ `${place}: ${problemMessage(problem)}` : problemMessage(problem);
}

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(describeProblem(problem));
    this.name = 'ProblemError';
  }
}

export function refuse(problem: Problem): never {
  throw new ProblemError(problem);
}

export const errorText = (error: unknown): string =>
  error instanceof Error ? error.message || error.name : String(error);

export const toProblem = (error: unknown): Problem =>
  error instanceof ProblemError ? error.problem : { code: 'unexpected', reason: errorText(error) };
