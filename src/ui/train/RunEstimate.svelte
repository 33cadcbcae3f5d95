<script lang="ts">
  import { untrack } from 'svelte';
  import type { Estimate } from '../../recipe/events.ts';
  import { formatBytes, formatCount, formatDuration } from '../../recipe/format.ts';
  import type { RunPlan } from '../../recipe/library.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { Task } from '../task.svelte.ts';

  let { plan, estimates = $bindable() }: { plan: RunPlan; estimates?: Estimate[] } = $props();

  const task = new Task();
  type Figure = Exclude<keyof Estimate, 'settings'>;
  const each = (figure: Figure): number[] => estimates?.map((stage) => stage[figure]) ?? [];
  const total = (figure: Figure): number => each(figure).reduce((a, b) => a + b, 0);

  // By its text, since an equal plan is not worth tokenizing the corpus again.
  const planText = $derived(JSON.stringify(plan));
  $effect(() => {
    const asked = JSON.parse(planText) as RunPlan;
    estimates = undefined;
    untrack(() =>
      task.run(async (signal) => {
        const answer = await callGpu('estimate', asked, { signal });
        if (!signal.aborted) estimates = answer;
      }),
    );
    return task.cancel;
  });
</script>

{#if task.problem}
  <ProblemNotice problem={task.problem} />
{:else}
  <p role="status">
    {#if estimates}
      About <b>{formatDuration(total('seconds'))}</b> and
      <b>{formatBytes(Math.max(...each('gpuBytes')))}</b>
      of memory, for {formatCount(total('steps'))} steps
    {:else}
      <span class="muted">Estimating time and memory</span>
    {/if}
  </p>
{/if}
