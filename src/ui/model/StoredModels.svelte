<script lang="ts">
  import { formatBytes, formatDate } from '../../recipe/format.ts';
  import type { StoredModel } from '../../recipe/library.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { fetching } from './fetching.svelte.ts';
  import { modelChoice, modelName } from './model-choice.svelte.ts';

  const ORIGINS = {
    hub: 'Downloaded',
    unfinished: 'Unfinished: fetch it again to resume',
    dropped: 'Added',
    run: 'Trained here',
  };
  const deleting = new Task();

  async function remove(model: StoredModel): Promise<void> {
    if (!confirm(`Delete "${modelName(model)}" from this browser?`)) return;
    await deleting.run(() => callGpu('deleteModel', model.key));
    await library.refresh();
  }
</script>

<section class="card" aria-label="Stored models">
  <h2>Stored in this browser</h2>
  <ProblemNotice problem={deleting.problem} />
  <ul class="list">
    {#each library.models as model (model.key)}
      <li>
        <span>
          <b>{modelName(model)}</b>
          <small>
            {ORIGINS[model.origin]}
            {model.created && formatDate(model.created)} · {formatBytes(model.bytes)}
          </small>
        </span>
        {#if model.objective}
          <a class="button quiet" href={link('try', model.run ?? model.key)}>Try</a>
        {/if}
        {#if model === modelChoice.model}
          <span class="badge">Chosen</span>
        {:else if model.origin !== 'unfinished'}
          <button class="quiet" onclick={() => (modelChoice.pick = model.key)}>Choose</button>
        {/if}
        <button class="quiet" disabled={fetching.task.running} onclick={() => remove(model)}>
          Delete
        </button>
      </li>
    {/each}
  </ul>
</section>
