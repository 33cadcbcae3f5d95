import { Task } from '../task.svelte.ts';

type Call = { signal: AbortSignal; onEvent: (share: number) => void };

/** A worker's call that reports the share of its work that is done. */
export class MeasuredTask extends Task {
  share = $state(0);

  /** Resolves to undefined if it failed or was cancelled, even too late to stop it. */
  measure<Result>(work: (call: Call) => Promise<Result>): Promise<Result | undefined> {
    this.share = 0;
    return this.run(async (signal) => {
      const result = await work({ signal, onEvent: (share) => (this.share = share) });
      signal.throwIfAborted();
      return result;
    });
  }
}
