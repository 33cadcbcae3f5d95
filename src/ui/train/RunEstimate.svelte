<script lang="ts">
  import type { Estimate } from '../../recipe/events.ts';
  import { formatBytes, formatCount, formatDuration } from '../../recipe/format.ts';
  import type { RunPlan } from '../../recipe/library.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { estimating } from './estimating.svelte.ts';

  let { plan, estimates = $bindable() }: { plan: RunPlan; estimates?: Estimate[] } = $props();

  const work = estimating(() => [plan]);
  $effect(() => void (estimates = work.estimates));

  type Figure = 'steps' | 'seconds' | 'gpuBytes';
  const each = (figure: Figure): number[] => estimates?.map((stage) => stage[figure]) ?? [];
  const total = (figure: Figure): number => each(figure).reduce((a, b) => a + b, 0);
</script>

{#if work.problem}
  <ProblemNotice problem={work.problem} />
{:else}
  <div>
    <p role="status">
      {#if estimates}
        About <b>{formatDuration(total('seconds'))}</b> and
        <b>{formatBytes(Math.max(...each('gpuBytes')))}</b>
        of memory, for {formatCount(total('steps'))} steps
      {:else}
        <span class="muted">Estimating time and memory</span>
      {/if}
    </p>
    {#each work.estimates?.flatMap(({ notices }) => notices) as problem, index (index)}
      <ProblemNotice {problem} tone="note" />
    {/each}
  </div>
{/if}

<style>
  div {
    flex: 1 1 20rem;
  }
</style>
