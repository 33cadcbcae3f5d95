<script lang="ts">
  import type { Estimate } from '../../recipe/events.ts';
  import { formatBytes, formatCount, formatDuration } from '../../recipe/format.ts';
  import type { RunPlan } from '../../recipe/library.ts';
  import { Answer } from '../answer.svelte.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { link } from '../route.svelte.ts';
  import { training } from '../training.svelte.ts';

  interface Props {
    plans: RunPlan[];
    /** How often a comparison trains each NER stage. */
    seeds?: number;
    estimates?: Estimate[];
  }
  let { plans, seeds, estimates = $bindable() }: Props = $props();

  // By their text, since equal plans are not worth tokenizing the corpus again.
  const text = $derived(JSON.stringify(plans));
  const work = new Answer(
    () => (training.task.running ? undefined : (JSON.parse(text) as RunPlan[])),
    async (asked, { signal }) => {
      // The worker hears of a cancellation only while it waits on an event.
      const call = { signal, onEvent() {} };
      return (await Promise.all(asked.map((plan) => callGpu('estimate', plan, call)))).flat();
    },
  );
  $effect(() => void (estimates = work.value));

  const total = (stages: Estimate[], figure: 'steps' | 'seconds'): number =>
    stages.reduce(
      (sum, stage) => sum + stage[figure] * (stage.settings.objective === 'ner' ? (seeds ?? 1) : 1),
      0,
    );
</script>

<div>
  {#if training.task.running}
    <p>Another run is training. <a href={link('train', training.runId)}>Watch it.</a></p>
  {:else if work.problem}
    <ProblemNotice problem={work.problem} />
  {:else if !work.value}
    <p class="muted" role="status">Estimating time and memory</p>
  {:else}
    {const stages = $derived(work.value)}
    {const time = $derived(formatDuration(total(stages, 'seconds')))}
    {#if seeds}
      <p role="status">
        About <b>{time}</b> for {plans.length * seeds} runs. Each keeps its model.
      </p>
    {:else}
      {const memory = $derived(formatBytes(Math.max(...stages.map(({ gpuBytes }) => gpuBytes))))}
      {const steps = $derived(formatCount(total(stages, 'steps')))}
      <p role="status">About <b>{time}</b> and <b>{memory}</b> of memory, for {steps} steps</p>
      {#each stages.flatMap(({ notices }) => notices) as problem, index (index)}
        <ProblemNotice {problem} tone="note" />
      {/each}
    {/if}
  {/if}
</div>

<style>
  div {
    flex: 1 1 20rem;
  }
</style>
