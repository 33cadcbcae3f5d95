// The data worker's part of review. It loads when it is used, to keep the first screen small.
import type { CorpusSummary } from '../src/recipe/corpus.ts';
import type { Span } from '../src/recipe/document.ts';
import type { Endpoint, Opinion, ReviewQueue } from '../src/recipe/review.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import type { Call } from './boundary.ts';
import { whileWritingCorpus } from './corpus-writes.ts';

interface Methods {
  openQueue(id: string): Promise<ReviewQueue>;
  saveEdit(edit: { id: string; text: string; spans?: Span[] }): Promise<void>;
  saveVersion(id: string): Promise<CorpusSummary>;
  askOpinion(
    input: { endpoint: Endpoint; text: string; types: string[] },
    call: Call,
  ): Promise<Opinion>;
}

export function reviewDataMethods(store: KeyValueStore): Methods {
  let last: Promise<unknown> = Promise.resolve();
  /** An edit must not overtake the one before it, nor a version the last edit. */
  function inTurn<Result>(
    work: (library: typeof import('../src/workflows/review-library.ts')) => Promise<Result>,
  ): Promise<Result> {
    const result = last.then(() => import('../src/workflows/review-library.ts')).then(work);
    last = result.catch(() => {});
    return result;
  }
  return {
    openQueue: (id) => inTurn(({ openQueue }) => openQueue(store, id)),
    saveEdit: (edit) => inTurn(({ saveEdit }) => saveEdit(store, edit)),
    saveVersion: (id) =>
      inTurn(({ saveVersion }) => whileWritingCorpus(() => saveVersion(store, id))),
    askOpinion: async ({ endpoint, ...question }, { signal }) =>
      (await import('../src/workflows/second-opinion.ts')).askOpinion(endpoint, question, signal),
  };
}
