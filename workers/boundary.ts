// The worker's half of a call from the page. Comlink alone would keep only an error's message,
// and cannot send an AbortSignal. The page's half is src/ui/worker-client.ts.
import { expose, releaseProxy, type Endpoint, type Remote } from 'comlink';
import { toProblem, type Problem } from '../src/recipe/problem.ts';

/** The second argument of every worker method. */
export interface Call<Event = never> {
  signal: AbortSignal;
  /** Resolves once the page has the event. Awaiting it also lets an abort get through. */
  emit(event: Event): Promise<void>;
}

export type Methods = Record<string, (input: never, call: never) => unknown>;
export type Outcome = { value: unknown } | { problem: Problem } | { cancelled: true };
type Listener = (event: unknown) => void;

export interface Boundary {
  call(id: number, method: string, input: unknown, listener?: Listener): Promise<Outcome>;
  abort(id: number): void;
  /** Names a Web Lock that the worker holds until it ends, which no event would tell the page. */
  lifeline(): Promise<string | undefined>;
}

function holdLockForLife(): Promise<string | undefined> {
  return new Promise((held) => {
    const locks = globalThis.navigator?.locks;
    if (!locks) return held(undefined);
    const name = `worker-${crypto.randomUUID()}`;
    void locks.request(name, () => new Promise(() => held(name)));
  });
}

export function exposeMethods(methods: Methods, endpoint?: Endpoint): void {
  const running = new Map<number, AbortController>();
  const lifeline = holdLockForLife();
  const boundary: Boundary = {
    async call(id, method, input, listener) {
      const page = listener as Remote<Listener> | undefined;
      const controller = new AbortController();
      running.set(id, controller);
      let delivered: Promise<void> = Promise.resolve();
      const call: Call<unknown> = {
        signal: controller.signal,
        emit: (event) => (delivered = page?.(event) ?? delivered),
      };
      try {
        return { value: await methods[method](input as never, call as never) };
      } catch (error) {
        return error === call.signal.reason ? { cancelled: true } : { problem: toProblem(error) };
      } finally {
        // Events travel on a channel of their own, and must not arrive after the result.
        await delivered;
        page?.[releaseProxy]();
        running.delete(id);
      }
    },
    abort: (id) => running.get(id)?.abort(),
    lifeline: () => lifeline,
  };
  expose(boundary, endpoint);
}
