/** What long work that never waits yields between its parts. */
export interface Work {
  done: number;
  total: number;
}

/** `pause` is awaited between the parts, and may throw to end the work. */
export async function finish<Result>(
  work: Generator<Work, Result>,
  pause?: (progress: Work) => unknown,
): Promise<Result> {
  for (let next = work.next(); ; next = work.next()) {
    if (next.done) return next.value;
    await pause?.(next.value);
  }
}
