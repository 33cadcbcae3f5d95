<script lang="ts">
  import { formatBytes } from '../../recipe/format.ts';
  import type { StoredModel } from '../../recipe/library.ts';
  import StoredRow from '../components/StoredRow.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { fetching } from './fetching.svelte.ts';
  import { modelChoice, modelName } from './model-choice.svelte.ts';

  const ORIGINS = {
    hub: 'Downloaded',
    unfinished: 'Unfinished: fetch it again to resume',
    dropped: 'Added',
    run: 'Trained here',
  };

  const remove = ({ key }: StoredModel): Promise<void> =>
    callGpu('deleteModel', key).finally(() => library.refresh());
</script>

<section class="card" aria-label="Stored models">
  <h2>Stored in this browser</h2>

  <ul class="list">
    {#each library.models as model (model.key)}
      <StoredRow
        name={modelName(model)}
        created={model.created}
        details={[ORIGINS[model.origin], formatBytes(model.bytes)]}
        locked={fetching.task.running}
        ondelete={() => remove(model)}
      >
        {#if model.objective}
          <a class="button quiet" href={link('try', model.run ?? model.key)}>Try</a>
        {/if}
        {#if model === modelChoice.model}
          <span class="badge">Chosen</span>
        {:else if model.origin !== 'unfinished'}
          <button class="quiet" onclick={() => (modelChoice.pick = model.key)}>Choose</button>
        {/if}
      </StoredRow>
    {/each}
  </ul>
</section>
