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
  options?: { signal?: AbortSignal; onEvent?: (event: EventOf<Api[Name]>) => void },
) => Promise<Awaited<ReturnType<Api[Name]>>>;

/** Starts the worker at the first call. A call that fails rejects with a ProblemError, or with its signal's reason. */
export function connectWorker<Api extends Methods>(start: () => Worker): WorkerClient<Api> {
  let remote: Remote<Boundary> | undefined;
  const waiting = new Map<number, (outcome: Outcome) => void>();
  let calls = 0;

  function connect(): Remote<Boundary> {
    const worker = start();
    worker.addEventListener('error', () => {
      worker.terminate();
      remote = undefined;
      for (const settle of waiting.values()) settle({ problem: { code: 'worker-failed' } });
    });
    return wrap<Boundary>(worker);
  }

  return async (method, input, { signal, onEvent } = {}) => {
    signal?.throwIfAborted();
    const boundary = (remote ??= connect());
    const id = calls++;
    const abort = (): void => void boundary.abort(id);
    signal?.addEventListener('abort', abort);
    const listener = onEvent && proxy((event: unknown) => void onEvent(event as never));
    const outcome = await new Promise<Outcome>((settle, reject) => {
      waiting.set(id, settle);
      boundary.call(id, method, input, listener).then(settle, reject);
    }).finally(() => {
      waiting.delete(id);
      signal?.removeEventListener('abort', abort);
    });
    if ('cancelled' in outcome) throw signal?.reason;
    return 'problem' in outcome ? refuse(outcome.problem) : (outcome.value as never);
  };
}
