<!-- @component The progress, or the failure, of running a model over a corpus. -->
<script lang="ts">
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { training } from '../training.svelte.ts';
  import type { MeasuredTask } from './measured-task.svelte.ts';

  let { task, label }: { task: MeasuredTask; label: string } = $props();
</script>

{#if task.running}
  <Progress
    label={training.task.running && !task.share ? 'Waiting for the run that is training' : label}
    done={task.share}
    total={task.share && 1}
    oncancel={task.cancel}
  />
{/if}
<ProblemNotice problem={task.problem} />
