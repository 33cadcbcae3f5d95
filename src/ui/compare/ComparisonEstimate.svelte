<script lang="ts">
  import { formatDuration } from '../../recipe/format.ts';
  import type { RunPlan } from '../../recipe/library.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { estimating } from '../train/estimating.svelte.ts';

  let { plans, seeds }: { plans: RunPlan[]; seeds: number } = $props();

  const work = estimating(() => plans);
  const seconds = $derived(
    work.estimates?.reduce(
      (sum, { settings, seconds }) => sum + seconds * (settings.objective === 'ner' ? seeds : 1),
      0,
    ),
  );
</script>

{#if work.problem}
  <ProblemNotice problem={work.problem} />
{:else if seconds === undefined}
  <p class="muted" role="status">Estimating the time</p>
{:else}
  <p role="status">
    About <b>{formatDuration(seconds)}</b> for {plans.length * seeds} runs. Each keeps its model.
  </p>
{/if}
