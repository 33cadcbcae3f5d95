<script lang="ts">
  import { formatCount } from '../../recipe/format.ts';
  import type { Problem } from '../../recipe/problem.ts';
  import ProblemNotice from './ProblemNotice.svelte';

  const SHOWN = 5;

  let { problems }: { problems: Problem[] } = $props();
</script>

{#each problems.slice(0, SHOWN) as problem, index (index)}
  <ProblemNotice {problem} tone="warning" />
{/each}
{#if problems.length > SHOWN}<small>Problems in all: {formatCount(problems.length)}.</small>{/if}
