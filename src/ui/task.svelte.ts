import { toProblem, type Problem } from '../recipe/problem.ts';

/** Work that the user waits for: whether it is running, what went wrong, and how to cancel it. */
export class Task {
  problem = $state.raw<Problem>();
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

  cancel = (): void => this.#controller?.abort();
}
