<!-- @component Shows one page of documents at a time, so the corpus's size does not matter. -->
<script lang="ts">
  import type { CorpusSummary, ExportFormat } from '../../recipe/corpus.ts';
  import type { Document } from '../../recipe/document.ts';
  import { formatCount, formatPlace } from '../../recipe/format.ts';
  import { Answer } from '../answer.svelte.ts';
  import HighlightedText from '../components/HighlightedText.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Work from '../components/Work.svelte';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { callData } from './data-worker.ts';
  import { placeOf } from './describe.ts';
  import FormatField from './FormatField.svelte';

  const PAGE_SIZE = 10;
  const CLIPPED_LENGTH = 500;
  const LONGEST_SHOWN = 50_000;

  let { corpus }: { corpus: CorpusSummary } = $props();

  const exporting = new Task();
  let search = $state('');
  let type = $state('');
  let pageIndex = $state(0);
  let format = $state<ExportFormat>('jsonl');
  let expanded = $state.raw<Document>();
  const start = $derived(pageIndex * PAGE_SIZE);
  const loading = new Answer(
    () => ({ id: corpus.id, query: { search, type }, start, end: start + PAGE_SIZE }),
    (asked, { signal }) => callData('page', asked, { signal }),
  );
  const page = $derived(loading.last && { ...loading.last.question, ...loading.last.value });
  const lastPage = $derived(Math.max(0, Math.ceil((page?.matches ?? 0) / PAGE_SIZE) - 1));

  async function save(): Promise<void> {
    const file = await exporting.measure(({ signal }) =>
      callData('export', { id: corpus.id, format }, { signal }),
    );
    if (file) saveFile(file.name, file.blob);
  }
</script>

<section class="card" aria-label="Documents">
  <div class="row spread">
    <h2>Documents</h2>
    <div class="row">
      <FormatField bind:format />
      <button type="button" disabled={exporting.running} onclick={save}>Export all</button>
    </div>
  </div>
  <search class="row" oninput={() => (pageIndex = 0)}>
    <input
      type="search"
      bind:value={search}
      placeholder="Search the text"
      aria-label="Search the text"
    />
    {#if corpus.labelled}
      <select bind:value={type} aria-label="Entity type">
        <option value="">Any type</option>
        {#each corpus.health.types.slice(0, 200) as { label } (label)}<option>
            {label}
          </option>{/each}
      </select>
    {/if}
  </search>
  <Work task={exporting} label="Packing" />
  <ProblemNotice problem={loading.problem} />
  {#if page}
    <div class="row pager">
      <small role="status">
        {#if page.matches === 0}No document matches.{:else}
          {formatCount(page.start + 1)} to {formatCount(page.start + page.documents.length)} of {formatCount(
            page.matches,
          )}
        {/if}
      </small>
      {#if lastPage > 0}
        <input type="range" max={lastPage} bind:value={pageIndex} aria-label="Page" />
        <button type="button" disabled={pageIndex === 0} onclick={() => pageIndex--}>
          Previous
        </button>
        <button type="button" disabled={pageIndex >= lastPage} onclick={() => pageIndex++}>
          Next
        </button>
      {/if}
    </div>
    <ol class="list" aria-busy={loading.running}>
      {#each page.documents as document (document)}
        {const { text, spans, file, line } = document}
        {const length = $derived(document === expanded ? LONGEST_SHOWN : CLIPPED_LENGTH)}
        <li>
          <div>
            <HighlightedText {text} {spans} limit={length} />
            {#if text.length > length && document !== expanded}
              <button class="quiet" type="button" onclick={() => (expanded = document)}>
                Show more
              </button>
            {/if}
          </div>
          <small title={file}>
            {corpus.files.length > 1 ? placeOf(document) : formatPlace({ line })}
          </small>
        </li>
      {/each}
    </ol>
  {/if}
</section>

<style>
  input[type='search'] {
    flex: 1 1 12rem;
  }
  .pager small {
    min-width: 13rem;
    font-variant-numeric: tabular-nums;
  }
  .pager input[type='range'] {
    flex: 1 1 8rem;
    padding: 0;
  }
  li {
    align-items: baseline;
  }
  li > small {
    max-width: 30%;
    text-align: right;
  }
  [aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0s 0.2s;
  }
</style>
