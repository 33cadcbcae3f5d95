<!-- @component Shows one page of documents at a time, so the corpus's size does not matter. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { CorpusPage, CorpusSummary, ExportFormat } from '../../recipe/corpus.ts';
  import { formatCount } from '../../recipe/format.ts';
  import HighlightedText from '../components/HighlightedText.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { callData } from './data-worker.ts';
  import FormatField from './FormatField.svelte';

  const PAGE_SIZE = 10;
  const CLIPPED_LENGTH = 500;
  const LONGEST_SHOWN = 50_000;

  let { corpus }: { corpus: CorpusSummary } = $props();
  const loading = new Task();
  const exporting = new Task();
  let search = $state('');
  let type = $state('');
  let pageIndex = $state(0);
  let format = $state<ExportFormat>('jsonl');
  let page = $state.raw<CorpusPage & { start: number }>();
  let expanded = $state<number>();
  const lastPage = $derived(Math.max(0, Math.ceil((page?.matches ?? 0) / PAGE_SIZE) - 1));

  $effect(() => {
    const start = pageIndex * PAGE_SIZE;
    const input = { id: corpus.id, query: { search, type }, start, end: start + PAGE_SIZE };
    untrack(() =>
      loading.run(async (signal) => {
        const result = await callData('page', input, { signal });
        if (!signal.aborted) [page, expanded] = [{ ...result, start }, undefined];
      }),
    );
    return loading.cancel;
  });

  async function save(): Promise<void> {
    const file = await exporting.run(() => callData('export', { id: corpus.id, format }));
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
  <ProblemNotice problem={loading.problem ?? exporting.problem} />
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
      {#each page.documents as { text, spans, file, line }, index (index)}
        {const length = $derived(index === expanded ? LONGEST_SHOWN : CLIPPED_LENGTH)}
        <li>
          <div>
            <HighlightedText {text} {spans} limit={length} />
            {#if text.length > length && index !== expanded}
              <button class="quiet" type="button" onclick={() => (expanded = index)}>
                Show more
              </button>
            {/if}
          </div>
          <small title={file}>
            {corpus.files.length > 1 ? `${file.split('/').at(-1)}, ` : ''}line {formatCount(line)}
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
