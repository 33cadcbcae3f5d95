import { toProblem, type Problem } from '../recipe/problem.ts';

export type Call = { signal: AbortSignal; onEvent: (share: number) => void };

/** Work that the user waits for: whether it is running, what went wrong, and how to cancel it. */
export class Task {
  problem = $state.raw<Problem>();
  /** How much of a measured call is done. */
  share = $state(0);
  #controller = $state.raw<AbortController>();

  get running(): boolean {
    return this.#controller !== undefined;
  }

  /** Cancels the work before it. Resolves to undefined if the work throws. */
  async run<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result | undefined> {
    this.cancel();
    const controller = (this.#controller = new AbortController());
    this.problem = undefined;
    try {
      return await work(controller.signal);
    } catch (error) {
      if (error !== controller.signal.reason) this.problem = toProblem(error);
    } finally {
      if (this.#controller === controller) this.#controller = undefined;
    }
  }

  /** For a worker's call that reports progress. Undefined after a cancel, even one that came late. */
  measure<Result>(work: (call: Call) => Promise<Result>): Promise<Result | undefined> {
    this.share = 0;
    return this.run(async (signal) => {
      const result = await work({ signal, onEvent: (share) => (this.share = share) });
      signal.throwIfAborted();
      return result;
    });
  }

  cancel = (): void => this.#controller?.abort();
}
