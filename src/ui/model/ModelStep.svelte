<script lang="ts">
  import type { InputFile } from '../../recipe/corpus.ts';
  import { formatBytes } from '../../recipe/format.ts';
  import DropZone from '../components/DropZone.svelte';
  import Field from '../components/Field.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { goTo, link, route } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { fetching } from './fetching.svelte.ts';
  import { modelChoice, modelName, SCRATCH } from './model-choice.svelte.ts';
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
    <div class="fields">
      <Field label="Model id">
        <input required placeholder="owner/name" spellcheck="false" bind:value={typedId} />
      </Field>
      <button disabled={fetching.task.running}>Fetch</button>
    </div>
    <small>A BERT-family model on the hub that is chosen above.</small>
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
        <div class="row">
          {#if modelChoice.model !== SCRATCH && modelChoice.model.objective === 'ner'}
            <a class="button" href={link('review', `find/${modelChoice.model.key}`)}>
              Predict on a file
            </a>
          {/if}
          <a class="button primary" href={link('train')}>Next: train</a>
        </div>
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
