<script lang="ts">
  import { formatBytes, formatCount } from '../../recipe/format.ts';
  import DropZone from '../components/DropZone.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { corpora, strandedRun } from './corpora.svelte.ts';
  import CorpusBrowser from './CorpusBrowser.svelte';
  import FilesCard from './FilesCard.svelte';
  import HealthCard from './HealthCard.svelte';
  import OriginCard from './OriginCard.svelte';
  import ReadSettings from './ReadSettings.svelte';
  import UrlImport from './UrlImport.svelte';

  interface Props {
    /** The stored model whose tokenizer the health report checks. Without it, scratch's. */
    model?: { key: string; name: string };
  }
  let { model }: Props = $props();

  const { importing } = corpora;
  const { share, bytes } = $derived(corpora.progress);
  const corpus = $derived(corpora.selected);
  let status: HTMLElement;

  // An import can start from a button far down the page.
  $effect(() => {
    if (importing.running || importing.problem) status.scrollIntoView({ block: 'nearest' });
  });

  function remove(id: string, name: string): void {
    const question = `Delete ${name}, and any review of it, from this browser?`;
    if (confirm([question, strandedRun(id)].join(' ').trim())) void corpora.delete(id);
  }
</script>

<section class="card" aria-label="Add a corpus">
  <DropZone
    compact={!!corpus}
    label="Drop a corpus here"
    onfiles={(files) => corpora.importFiles(files)}
  >
    CoNLL, JSON, CSV, xlsx or Parquet; exports of Label Studio, doccano, Prodigy or brat; plain
    text. Folders and archives too.
  </DropZone>
  <UrlImport />
  <div class="stack status" bind:this={status}>
    {#if importing.running}
      <Progress
        label={bytes ? `Downloading: ${formatBytes(bytes)}` : 'Reading the corpus'}
        done={share}
        total={share ? 1 : undefined}
        oncancel={importing.cancel}
      />
    {/if}
    <ProblemNotice problem={importing.problem ?? corpora.listing.problem} />
    {#if corpora.refused}
      {const { files, options } = $derived(corpora.refused)}
      {const problem = $derived(importing.problem)}
      <ReadSettings
        {options}
        columns={problem && 'columns' in problem && Array.isArray(problem.columns)
          ? problem.columns
          : []}
        open={problem?.code === 'label-names-needed'}
        onapply={(changed) => corpora.importFiles(files, changed)}
      />
    {/if}
  </div>
</section>

{#if corpus}
  <section class="stack" aria-label="Your corpora">
    <h2>Your corpora</h2>
    <div class="grid">
      {#each corpora.list as { id, name, health, labelled } (id)}
        <label class="choice">
          <input
            type="radio"
            name="corpus"
            checked={id === corpus.id}
            onchange={() => corpora.select(id)}
          />
          <span>
            <b>{name}</b>
            <small>
              {#if labelled}{formatCount(health.documents)} documents, {formatCount(
                  health.entities,
                )} entities{:else}{formatCount(health.documents)} documents, unlabelled{/if}
            </small>
          </span>
          <button
            class="quiet"
            type="button"
            aria-label="Delete {name}"
            onclick={() => remove(id, name)}
          >
            Delete
          </button>
        </label>
      {/each}
    </div>
  </section>

  {#key corpus}
    {#if corpus.origin}<OriginCard {corpus} origin={corpus.origin} />{:else}<FilesCard
        {corpus}
      />{/if}
    <HealthCard {corpus} {model} />
    <CorpusBrowser {corpus} />
  {/key}
{/if}

<style>
  .status {
    scroll-margin: 6rem;
    &:not(:has(:global(*))) {
      display: none;
    }
  }
  b {
    overflow-wrap: anywhere;
  }
</style>
