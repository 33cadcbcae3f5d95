<!-- @component Finds the entities of a whole corpus, by a model or a word list. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { InputFile } from '../../recipe/corpus.ts';
  import { formatCount } from '../../recipe/format.ts';
  import { refuse } from '../../recipe/problem.ts';
  import DropZone from '../components/DropZone.svelte';
  import ProblemList from '../components/ProblemList.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import Work from '../components/Work.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import CorpusField from '../data/CorpusField.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { formatList } from '../language.ts';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { finding } from './finding.svelte.ts';
  import FoundEntities from './FoundEntities.svelte';
  import { entityModels, modelAt } from './lineage.ts';
  import ModelField from './ModelField.svelte';
  import ModelWork from './ModelWork.svelte';

  let { address }: { address?: string } = $props();
  const { importing } = corpora;
  const adding = new Task();
  let model = $state.raw(untrack(() => modelAt(address) ?? entityModels().at(0)));
  const corpus = $derived(corpora.selected);
  const { words, matchCase } = $derived(finding);
  const source = $derived(finding.by === 'model' ? model : words && { ...words, matchCase });

  const addModel = (files: InputFile[]): unknown =>
    adding.run(async () => {
      const key = await callGpu('importModel', files).finally(() => library.refresh());
      model = entityModels().find((each) => each.key === key) ?? refuse({ code: 'no-ner-head' });
    });

  const addWords = (files: InputFile[]): unknown =>
    adding.run(async () => {
      const name = files.map((file) => file.name).join(', ');
      finding.words = { ...(await callGpu('readWordList', files)), name };
    });

  async function find(): Promise<void> {
    if (!corpus || !source) return;
    const about = { corpus, labeller: source.name, scored: finding.by === 'model' };
    const input = { id: corpus.id, source };
    finding.found = undefined;
    const types = await finding.task.measure((call) => callGpu('findAll', input, call));
    if (types) finding.found = { ...about, types };
  }
</script>

<div class="columns">
  <section class="card" aria-label="Text">
    <h2>Text</h2>
    {#if corpus}
      <CorpusField
        label="Corpus"
        help="Documents: {formatCount(corpus.health.documents)}. The corpus stays as it is."
        among={corpora.list}
        id={corpus.id}
        onchoose={(id) => corpora.select(id)}
      />
      {#if corpus.problemCount > 0}
        <a href={link('data')}>Problems in reading it: {formatCount(corpus.problemCount)}</a>
      {/if}
    {/if}
    <DropZone
      label="Drop a file to label"
      onfiles={(files) => corpora.importFiles(files, { textOnly: true })}
    >
      Plain text with a document a line, or a table.
    </DropZone>
    <Work task={importing} label="Reading the file" />
  </section>

  <section class="card" aria-label="What labels it">
    <div class="row spread" role="radiogroup" aria-label="Label by">
      <h2>Label by</h2>
      <div class="row">
        <label>
          <input type="radio" name="by" value="model" bind:group={finding.by} /> A model
        </label>
        <label>
          <input type="radio" name="by" value="words" bind:group={finding.by} /> A word list
        </label>
      </div>
    </div>
    {#if finding.by === 'model'}
      {#if model}<ModelField label="Entity model" bind:model />{/if}
      <DropZone label="Drop a model folder or zip" onfiles={addModel}>
        Or <a href={link('model')}>fetch one by its id</a>.
      </DropZone>
    {:else}
      {#if words}
        {const types = $derived(new Set(words.entries.map(({ label }) => label)))}
        <p role="status">
          <b>{words.name}</b>
          <small>Words: {formatCount(words.entries.length)}. Types: {formatList(types)}.</small>
        </p>
        <ProblemList problems={words.problems} />
      {/if}
      <label><input type="checkbox" bind:checked={finding.matchCase} /> Match letter case</label>
      <DropZone label="Drop word lists" onfiles={addWords}>
        A word a row, with its type in a second column. Without one, the file's name is the type.
      </DropZone>
    {/if}
    {#if adding.running}<Progress label="Reading" />{/if}
    <ProblemNotice problem={adding.problem} />
  </section>
</div>

<ModelWork task={finding.task} label="Finding entities" />
{#if !finding.task.running}
  <button
    class={['next', { primary: !finding.found }]}
    disabled={!corpus || !source}
    onclick={find}
  >
    Find entities
  </button>
{/if}
{#if finding.found}<FoundEntities {...finding.found} />{/if}
