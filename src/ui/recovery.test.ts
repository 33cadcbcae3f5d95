import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { refuse } from '../recipe/problem.ts';
import { withRecovery } from './recovery.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Each attempt gets to the next of these steps and fails there; the one after them succeeds. */
async function recover(steps, code = 'worker-died', stop = undefined) {
  let attempts = 0;
  const attempt = async () => void (attempts++ < steps.length && refuse({ code }));
  const ended = withRecovery(attempt, {
    signal: (stop ?? new AbortController()).signal,
    progress: () => steps[attempts - 1],
    onRetry: () => setTimeout(() => stop?.abort('paused'), 1),
  }).then(
    () => 'finished',
    (error) => error.problem?.code ?? error,
  );
  await vi.runAllTimersAsync();
  return [await ended, attempts];
}

test('faults that gain nothing are given up on', async () => {
  expect(await recover([9, 7, 9, 8, 9, 9, 9])).toEqual(['worker-died', 5]);
});

test('a run that keeps getting further is never given up on', async () => {
  expect(await recover([1, 1, 1, 2, 2, 2, 3, 3, 3])).toEqual(['finished', 10]);
});

test.each(['diverged', 'disk-full', 'run-busy'])('%s is not retried', async (code) => {
  expect(await recover([1], code)).toEqual([code, 1]);
});

test('a pause ends the wait for a retry', async () => {
  expect(await recover([1], 'worker-died', new AbortController())).toEqual(['paused', 1]);
});
