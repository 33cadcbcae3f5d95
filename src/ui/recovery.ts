// Carries a run past a lost GPU or a dead worker.
import { toProblem, type Problem } from '../recipe/problem.ts';

const FAULTS: Problem['code'][] = ['gpu-failed', 'gpu-gone', 'worker-died', 'worker-failed'];
/** The wait before each retry that has gained nothing. A driver takes seconds to come back. */
const WAITS_MS = [500, 2000, 8000, 20_000];

interface Recovery {
  signal: AbortSignal;
  /** Steps done so far. A run that gets further than ever before has all its retries again. */
  progress(): number;
  onRetry(): void;
}

function wait(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener('abort', () => reject(signal.reason));
  });
}

export async function withRecovery(
  attempt: () => Promise<void>,
  { signal, progress, onRetry }: Recovery,
): Promise<void> {
  let furthest = 0;
  for (let retries = 0; ; retries++) {
    try {
      return await attempt();
    } catch (error) {
      const { code } = toProblem(error);
      // A worker that was ended may hold the run's lock a moment longer.
      const passing = FAULTS.includes(code) || (code === 'run-busy' && retries > 0);
      if (progress() > furthest) [furthest, retries] = [progress(), 0];
      if (!passing || signal.aborted || retries === WAITS_MS.length) throw error;
    }
    onRetry();
    await wait(WAITS_MS[retries], signal);
  }
}
