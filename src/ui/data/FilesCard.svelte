<!-- @component How each file was read, and every row that was not. -->
<script lang="ts">
  import { type CorpusSummary } from '../../recipe/corpus.ts';
  import { formatCount } from '../../recipe/format.ts';
  import { describeProblem } from '../../recipe/problem.ts';
  import Figures from '../components/Figures.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { language } from '../language.ts';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { corpora } from './corpora.svelte.ts';
  import { callData } from './data-worker.ts';
  import { layoutOf, splitTitles } from './describe.ts';
  import ReadSettings from './ReadSettings.svelte';

  const SHOWN_FILES = 8;

  let { corpus }: { corpus: CorpusSummary } = $props();
  const { id, files, health, problemCount, firstProblems } = $derived(corpus);
  const table = $derived(files.find((file) => file.table)?.table);
  const rowsLeftOut = $derived(files.reduce((sum, file) => sum + file.rowsLeftOut, 0));
  const saving = new Task();

  async function saveProblems(): Promise<void> {
    const file = await saving.run(() => callData('exportProblems', { id, language }));
    if (file) saveFile(file.name, file.blob);
  }
</script>

<section class="card" aria-label="What was read">
  <h2>What was read</h2>
  <Figures
    figures={[
      ['Documents', formatCount(health.documents)],
      ['Entities', formatCount(health.entities)],
      ['Characters', formatCount(health.characters)],
      ['Rows left out', formatCount(rowsLeftOut)],
      ['Train, dev, test', files[0].split ? 'By file' : '6 : 2 : 2'],
    ]}
  />
  <ul class="list">
    {#each files.slice(0, SHOWN_FILES) as file, index (index)}
      <li>
        <span>{file.name}<small>{layoutOf(file)}</small></span>
        {#if file.split}<span class="badge">{splitTitles[file.split]}</span>{/if}
        <small>
          {formatCount(file.documents)} of {formatCount(file.documents + file.rowsLeftOut)} rows
        </small>
      </li>
    {/each}
    {#if files.length > SHOWN_FILES}
      <li><small>and {formatCount(files.length - SHOWN_FILES)} more files</small></li>
    {/if}
  </ul>
  {#if problemCount > 0}
    <div class="problems">
      <div class="row spread">
        <h3>{problemCount === 1 ? '1 problem' : `${formatCount(problemCount)} problems`}</h3>
        <button type="button" disabled={saving.running} onclick={saveProblems}>
          Download the list
        </button>
      </div>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
      <ul class="list" tabindex="0" aria-label="Problems">
        {#each firstProblems as problem, index (index)}<li>{describeProblem(problem)}</li>{/each}
      </ul>
    </div>
    <ProblemNotice problem={saving.problem} />
  {/if}
  <ReadSettings
    options={corpus.options}
    columns={table?.columns ?? []}
    {table}
    open={firstProblems.some(({ code }) => code === 'label-names-needed')}
    onapply={(options) => corpora.readAgain(id, options)}
  />
</section>

<style>
  .problems {
    padding: 0.75rem 1rem 0.25rem;
    border: 1px solid color-mix(in srgb, var(--warning) 40%, var(--surface));
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--warning) 6%, var(--surface));
  }
  .problems ul {
    max-height: 13rem;
    margin-top: 0.6rem;
    overflow-y: auto;
    font-size: 0.875rem;
  }
</style>
