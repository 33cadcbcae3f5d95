import { wording, type Wording } from './problems/en.ts';

type FactsOf<Code extends keyof Wording> =
  Parameters<Wording[Code]> extends [infer Facts] ? Facts : unknown;

/** A code and its facts, as plain data: it crosses to a worker whole and is worded at the edge. */
export type Problem = {
  [Code in keyof Wording]: { code: Code; file?: string; line?: number } & FactsOf<Code>;
}[keyof Wording];

/** The cause and the next step, without the place. */
export const problemMessage = (problem: Problem): string =>
  (wording[problem.code] as (facts: Problem) => string)(problem);

export function describeProblem(problem: Problem): string {
  const place = [problem.file, problem.line && `line ${problem.line}`].filter(Boolean).join(', ');
  return (place && `${place}: `) + problemMessage(problem);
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
