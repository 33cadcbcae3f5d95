<!-- @component Running a model over a corpus, which has to wait for any run. -->
<script lang="ts">
  import Work from '../components/Work.svelte';
  import type { Task } from '../task.svelte.ts';
  import { training } from '../training.svelte.ts';

  let { task, label }: { task: Task; label: string } = $props();
  const waiting = $derived(training.task.running && !task.share);
</script>

<Work {task} label={waiting ? 'Waiting for the run that is training' : label} />
