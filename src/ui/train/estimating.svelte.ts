import { untrack } from 'svelte';
import type { GpuApi } from '../../../workers/gpu.ts';
import type { RunPlan } from '../../recipe/library.ts';
import type { Problem } from '../../recipe/problem.ts';
import { callGpu } from '../gpu-worker.ts';
import { Task } from '../task.svelte.ts';

type Estimates = Awaited<ReturnType<GpuApi['estimate']>>;

/** Every stage of a component's plans, estimated again whenever those change. */
export function estimating(plans: () => RunPlan[]): { estimates?: Estimates; problem?: Problem } {
  const task = new Task();
  let estimates = $state.raw<Estimates>();

  async function estimate(asked: RunPlan[], signal: AbortSignal): Promise<void> {
    // The worker hears of a cancellation only while it waits on an event.
    const call = { signal, onEvent() {} };
    const answers = await Promise.all(asked.map((plan) => callGpu('estimate', plan, call)));
    if (!signal.aborted) estimates = answers.flat();
  }

  // By their text, since equal plans are not worth tokenizing the corpus again.
  const text = $derived(JSON.stringify(plans()));
  $effect(() => {
    const asked: RunPlan[] = JSON.parse(text);
    estimates = undefined;
    untrack(() => task.run((signal) => estimate(asked, signal)));
    return task.cancel;
  });

  return {
    get estimates() {
      return estimates;
    },
    get problem() {
      return task.problem;
    },
  };
}
