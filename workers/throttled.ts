import type { Call } from './boundary.ts';

const REPORT_EVERY_MS = 100;

/** Passes on progress only as often as anyone can read it. */
export function throttled(emit: Call<number>['emit']): (progress: number) => Promise<void> {
  let last = 0;
  return async (progress) => {
    if (performance.now() - last < REPORT_EVERY_MS) return;
    last = performance.now();
    await emit(progress);
  };
}
