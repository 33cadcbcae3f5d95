<script lang="ts">
  import type { InputFile } from '../../recipe/corpus.ts';
  import { formatBytes } from '../../recipe/format.ts';
  import DropZone from '../components/DropZone.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { goTo, link, route } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { fetching } from './fetching.svelte.ts';
  import { modelChoice, modelName } from './model-choice.svelte.ts';
  import SourceField from './SourceField.svelte';
  import StoredModels from './StoredModels.svelte';
  import Suggestions from './Suggestions.svelte';

  const importing = new Task();
  let typedId = $state('');

  async function importFiles(files: InputFile[]): Promise<void> {
    fetching.task.problem = undefined;
    const key = await importing.run(() =>
      callGpu('importModel', files).finally(() => library.refresh()),
    );
    if (key) modelChoice.pick = key;
  }

  async function fetchTyped(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    importing.problem = undefined;
    const key = await fetching.start(typedId.trim());
    if (key) modelChoice.pick = key;
  }

  async function fetchAndGoOn(id: string): Promise<void> {
    importing.problem = undefined;
    if ((await fetching.start(id)) && route.screen === 'model') goTo('train');
  }
</script>

<Suggestions />

<div class="columns">
  <form class="card" onsubmit={fetchTyped}>
    <h2>Any model by id</h2>
    <div class="row">
      <label class="field">
        Model id
        <input required placeholder="owner/name" spellcheck="false" bind:value={typedId} />
      </label>
      <button disabled={fetching.task.running}>Fetch</button>
    </div>
    <SourceField />
  </form>
  <section class="card" aria-label="From this computer">
    <h2>From this computer</h2>
    <DropZone label="Drop a model folder or zip" onfiles={importFiles}>
      With its config.json, weights and tokenizer
    </DropZone>
  </section>
</div>

{#if library.models.length > 0}<StoredModels />{/if}

<div class="card action-bar">
  <ProblemNotice problem={importing.problem ?? fetching.task.problem} />
  {#if importing.running}
    <Progress label="Checking and storing the model" />
  {:else if fetching.task.running}
    <Progress {...fetching.progress} oncancel={fetching.task.cancel} />
  {:else}
    <div class="row spread">
      {#if modelChoice.model}
        <p>Start from <b>{modelName(modelChoice.model)}</b></p>
        <a class="button primary" href={link('train')}>Next: train</a>
      {:else if modelChoice.suggested}
        {const { id, name, bytes } = $derived(modelChoice.suggested)}
        <p>Start from <b>{name}</b></p>
        <button class="primary" onclick={() => fetchAndGoOn(id)}>
          Fetch {formatBytes(bytes)} and go on
        </button>
      {/if}
    </div>
  {/if}
</div>

<style>
  form .row {
    align-items: end;
  }
  form .row label {
    flex: 1;
  }
</style>
