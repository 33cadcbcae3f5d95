// The page's half of a call to a worker. The worker's half is workers/boundary.ts.
import { proxy, wrap, type Remote } from 'comlink';
import type { Boundary, Call, Methods, Outcome } from '../../workers/boundary.ts';
import { refuse } from '../recipe/problem.ts';

type EventOf<Method extends Methods[string]> =
  Parameters<Method>[1] extends Call<infer Event> ? Event : never;

/** `input` must be plain data: a Svelte `$state` proxy cannot be sent. */
export type WorkerClient<Api extends Methods> = <Name extends keyof Api & string>(
  method: Name,
  input: Parameters<Api[Name]>[0],
  options?: {
    signal?: AbortSignal;
    onEvent?: (event: EventOf<Api[Name]>) => void;
    /** While this holds, a worker that stops answering is taken for dead. */
    mustAnswer?: () => boolean;
  },
) => Promise<Awaited<ReturnType<Api[Name]>>>;

/** Two minutes. Pings are counted, not timed, so that a laptop's sleep is no silence. */
const PING = { everyMs: 15_000, mostUnanswered: 8 };

class Connection {
  readonly boundary: Remote<Boundary>;
  /** How to settle each call under way. */
  readonly waiting = new Map<number, (outcome: Outcome) => void>();
  ended = false;

  constructor(private readonly worker: Worker) {
    this.boundary = wrap<Boundary>(worker);
    worker.addEventListener('error', () => this.#end('worker-failed'));
    void this.boundary.lifeline().then((lock?: string) => {
      if (lock) void navigator.locks.request(lock, () => this.#end('worker-died'));
    });
  }

  /** Gives the timer. */
  watch(mustAnswer: () => boolean): ReturnType<typeof setInterval> {
    let unanswered = 0;
    return setInterval(() => {
      if (!mustAnswer()) return;
      if (unanswered++ === PING.mostUnanswered) this.#end('worker-died');
      else void this.boundary.lifeline().then(() => (unanswered = 0));
    }, PING.everyMs);
  }

  #end(code: 'worker-failed' | 'worker-died'): void {
    this.ended = true;
    this.worker.terminate();
    for (const settle of this.waiting.values()) settle({ problem: { code } });
  }
}

/**
 * Starts the worker at the first call, and again after it has died. A call that fails rejects
 * with a ProblemError, or with its signal's reason.
 */
export function connectWorker<Api extends Methods>(start: () => Worker): WorkerClient<Api> {
  let connection: Connection | undefined;
  let calls = 0;

  return async (method, input, { signal, onEvent, mustAnswer } = {}) => {
    signal?.throwIfAborted();
    if (!connection || connection.ended) connection = new Connection(start());
    const { boundary, waiting } = connection;
    const id = calls++;
    const abort = (): void => void boundary.abort(id);
    signal?.addEventListener('abort', abort);
    const watching = mustAnswer && connection.watch(mustAnswer);
    const listener = onEvent && proxy((event: unknown) => void onEvent(event as never));
    const outcome = await new Promise<Outcome>((settle, reject) => {
      waiting.set(id, settle);
      boundary.call(id, method, input, listener).then(settle, reject);
    }).finally(() => {
      waiting.delete(id);
      clearInterval(watching);
      signal?.removeEventListener('abort', abort);
    });
    if ('cancelled' in outcome) throw signal?.reason;
    return 'problem' in outcome ? refuse(outcome.problem) : (outcome.value as never);
  };
}
