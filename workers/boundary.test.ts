import { expect, onTestFinished, test } from 'vitest';
import { refuse } from '../src/recipe/problem.ts';
import { connectWorker } from '../src/ui/worker-client.ts';
import { exposeMethods } from './boundary.ts';

function connect(methods) {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  exposeMethods(methods, port2);
  return connectWorker(() => port1);
}

test('a Problem crosses whole', async () => {
  const problem = { code: 'newer-format', key: 'run', version: 2, file: 'a.txt', line: 3 };
  const call = connect({ refuse, crash: () => JSON.parse('{') });
  await expect(call('refuse', problem)).rejects.toMatchObject({ problem });
  await expect(call('crash')).rejects.toMatchObject({ problem: { code: 'unexpected' } });
});

test('events arrive in order, before the result', async () => {
  const call = connect({ count: (items, { emit }) => items.map(emit).length });
  const events = [];
  expect(await call('count', [1, 2, 3], { onEvent: (event) => events.push(event) })).toBe(3);
  expect(events).toEqual([1, 2, 3]);
});

test('an abort reaches a busy method, which still gives its result', async () => {
  const call = connect({
    async spin(_, { signal, emit }) {
      while (!signal.aborted) await emit('step');
      return 'stopped';
    },
  });
  const stop = new AbortController();
  const options = { signal: stop.signal, onEvent: () => stop.abort() };
  expect(await call('spin', undefined, options)).toBe('stopped');
});

test('a method that gives up when aborted rejects with the reason', async () => {
  const call = connect({
    async spin(_, { signal, emit }) {
      for (;;) await emit(signal.throwIfAborted());
    },
  });
  const stop = new AbortController();
  const options = { signal: stop.signal, onEvent: () => stop.abort('enough') };
  await expect(call('spin', undefined, options)).rejects.toBe('enough');
});

test('a worker that cannot start fails its calls, and is started afresh', async () => {
  let starts = 0;
  const call = connectWorker(() => {
    starts++;
    const worker = Object.assign(new EventTarget(), { postMessage() {}, terminate() {} });
    queueMicrotask(() => worker.dispatchEvent(new Event('error')));
    return worker;
  });
  await expect(call('any')).rejects.toMatchObject({ problem: { code: 'worker-failed' } });
  await expect(call('any')).rejects.toMatchObject({ problem: { code: 'worker-failed' } });
  expect(starts).toBe(2);
});
