// Web Locks tell every tab which runs are training, and end with the tab that holds them.
import { refuse } from '../src/recipe/problem.ts';

const locks = (): LockManager => navigator.locks ?? refuse({ code: 'insecure-page' });

export const withRunLock = <Result>(id: string, work: () => Promise<Result>): Promise<Result> =>
  locks().request(id, { ifAvailable: true }, (lock) =>
    lock ? work() : refuse({ code: 'run-busy' }),
  );

export async function lockedRuns(): Promise<string[]> {
  const { held = [] } = await locks().query();
  return held.flatMap((lock) => lock.name ?? []);
}
