<!-- @component A task's progress while it runs, and its problem if it fails. -->
<script lang="ts">
  import type { Task } from '../task.svelte.ts';
  import ProblemNotice from './ProblemNotice.svelte';
  import Progress from './Progress.svelte';

  let { task, label }: { task: Task; label: string } = $props();
</script>

{#if task.running}
  <Progress {label} done={task.share} total={task.share && 1} oncancel={task.cancel} />
{/if}
<ProblemNotice problem={task.problem} />
