<!-- @component What must not be missed on any screen: a run to resume, or a model to rescue. -->
<script lang="ts">
  import { library } from './library.svelte.ts';
  import { remembered } from './remembered.svelte.ts';
  import { goTo, route } from './route.svelte.ts';
  import { saveFile } from './save-file.ts';
  import { training } from './training.svelte.ts';

  const declined = remembered('tagsmith-declined', { runs: [] as string[] });
  const run = $derived(
    library.runs.find(({ id, status }) => status === 'interrupted' && !declined.runs.includes(id)),
  );
  const inView = $derived(route.screen === 'train' && route.item === run?.id);

  $effect(() => {
    if (training.task.running && declined.runs.includes(training.runId!))
      declined.runs = declined.runs.filter((id) => id !== training.runId);
  });

  /** A comparison's run takes up the rest of that comparison too. */
  async function resume(id: string): Promise<void> {
    const { comparing, runsOf } = await import('./compare/comparing.svelte.ts');
    await comparing.refresh();
    if (training.task.running) return;
    const comparison = comparing.list?.find((each) => runsOf(each).some((run) => run.id === id));
    goTo(comparison ? 'compare' : 'train', comparison?.id ?? id);
    await (comparison ? comparing.continue(comparison) : training.continue(id));
  }
</script>

{#if training.unsavedZip}
  <section class="banner" aria-label="Unsaved model">
    <p>The disk had no room for the trained model. Download it before you close this tab.</p>
    <button class="quiet" onclick={() => (training.unsavedZip = undefined)}>Discard</button>
    <button class="primary" onclick={() => saveFile('tagsmith-model.zip', training.unsavedZip!)}>
      Download the model
    </button>
  </section>
{:else if run && !inView && !training.task.running}
  <section class="banner" aria-label="Interrupted run">
    <p>The run <b>{run.name}</b> was interrupted. It can go on from its last checkpoint.</p>
    <button class="quiet" onclick={() => declined.runs.push(run.id)}>Dismiss</button>
    <button class="primary" onclick={() => resume(run.id)}>Resume the run</button>
  </section>
{/if}
