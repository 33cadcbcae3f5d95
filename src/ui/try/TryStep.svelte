<script lang="ts">
  import type { StoredModel } from '../../recipe/library.ts';
  import Empty from '../components/Empty.svelte';
  import RunModels from '../components/RunModels.svelte';
  import { library } from '../library.svelte.ts';
  import { link, route } from '../route.svelte.ts';
  import { training } from '../training.svelte.ts';
  import FillMask from './FillMask.svelte';
  import FindEntities from './FindEntities.svelte';

  const dropped = $derived(
    library.models.filter(({ origin, objective }) => origin === 'dropped' && objective),
  );
  const chosen = $derived(
    dropped.find(({ key }) => key === route.item) ??
      (library.runs.length === 0 ? dropped.at(0) : undefined),
  );
</script>

{#snippet trial(model: StoredModel, example = '')}
  {const Trial = $derived(model.objective === 'ner' ? FindEntities : FillMask)}
  <Trial {model} {example} />
{/snippet}

{#if training.task.running}
  <Empty title="A run is training" action="Watch the run" href={link('train', training.runId)}>
    Models can be tried once it has finished or been paused.
  </Empty>
{:else if chosen}
  <p>Trying <b>{chosen.name}</b></p>
  {#key chosen.key}{@render trial(chosen)}{/key}
  {#if chosen.objective === 'ner'}
    <a class="button primary next" href={link('review', `find/${chosen.key}`)}>Predict on a file</a>
  {/if}
{:else}
  <RunModels>
    {#snippet each(model, run)}{@render trial(model, run.example)}{/snippet}
    {#snippet after(run)}
      {#if !run.modelKey}
        <small>
          A model trained from scratch knows only its corpus. For unseen names and sensible guesses,
          <a href={link('model')}>start from a pretrained model</a>.
        </small>
      {/if}
      <div class="row next">
        {#if library.modelsOf(run)[0].objective === 'ner'}
          <a class="button" href={link('review', `find/${run.id}`)}>Predict on a file</a>
        {/if}
        <a class="button primary" href={link('download', run.id)}>Next: download</a>
      </div>
    {/snippet}
  </RunModels>
{/if}
