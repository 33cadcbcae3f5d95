<script lang="ts">
  import { comparisonTable, ONE_SEED_WARNING } from '../../recipe/comparison-table.ts';
  import type { Comparison } from '../../recipe/comparison.ts';
  import { Answer } from '../answer.svelte.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { training } from '../training.svelte.ts';
  import { comparing, runsOf } from './comparing.svelte.ts';
  import OverlaidCurves from './OverlaidCurves.svelte';

  let { comparison }: { comparison: Comparison } = $props();

  const saving = new Task();
  const summing = new Answer(
    () => comparison,
    ({ id }) => callGpu('comparisonRows', id),
  );
  const rows = $derived(summing.last?.value ?? []);
  const [header, ...cells] = $derived(comparisonTable(rows));
  const runs = $derived(runsOf(comparison));
  const done = $derived(runs.filter(({ trial }) => trial).length);
  const isOwn = $derived(comparing.id === comparison.id);
  const running = $derived(isOwn && comparing.queue.running);
  const next = $derived(runs.find(({ trial }) => !trial));
  const shareOfNext = $derived.by(() => {
    const run = library.runs.find(({ id }) => id === next?.id);
    const stage = run?.stages.at(run.stage);
    return run && stage
      ? (run.stage + stage.losses.length / stage.steps) / run.recipe.stages.length
      : 0;
  });

  const download = (name: string): unknown =>
    saving.run(async () => saveFile(name, (await callGpu('comparisonFiles', rows)).get(name)!));
</script>

<section class="card" aria-label="Comparison">
  <div class="row spread">
    <h2>{comparison.name} <span class="badge" role="status">{done} of {runs.length} runs</span></h2>
    <div class="row">
      {#if running}
        <a class="button" href={link('train', next?.id)}>Watch this run</a>
        <button onclick={comparing.pause}>Pause</button>
      {:else}
        <a class="button" href={link('compare')}>New comparison</a>
        {#if next}
          <button
            class="primary"
            disabled={training.task.running || comparing.queue.running}
            onclick={() => comparing.continue(comparison)}
          >
            Resume the comparison
          </button>
        {/if}
      {/if}
    </div>
  </div>
  {#if running && next}
    <Progress label={next.plan.name} done={done + shareOfNext} total={runs.length} />
  {/if}
  <ProblemNotice
    problem={(isOwn && comparing.queue.problem) || summing.problem || saving.problem}
  />
  {#if rows.length === 0}
    <p class="muted">Scores appear here as each run finishes.</p>
  {:else}
    <table>
      <thead>
        <tr>
          {#each header as name (name)}<th>{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each cells as [name, ...figures], row (row)}
          <tr>
            <th scope="row">{name}</th>
            {#each figures as figure, column (column)}
              <td data-name={header[column + 1]}>{figure}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <small>
      Test F1 is the mean and standard deviation over seeds. The change is from the first row, and
      is clear only if its interval leaves out zero.
      {#if rows.some(({ f1 }) => f1.seeds.length === 1)}{ONE_SEED_WARNING}{/if}
    </small>
    {#key rows}<OverlaidCurves {rows} />{/key}
    <div class="row next">
      <button onclick={() => download('comparison.csv')}>Download CSV</button>
      <button onclick={() => download('comparison.json')}>Download JSON</button>
    </div>
  {/if}
</section>

<style>
  /* Too narrow for seven columns, so each row becomes a list. */
  @media (width < 44rem) {
    thead,
    td:empty {
      display: none;
    }
    tbody tr {
      display: grid;
      padding-block: 0.5rem;
      border-bottom: 1px solid var(--line);
    }
    th,
    td {
      display: flex;
      justify-content: space-between;
      padding: 0.1rem 0;
      border: 0;
    }
    tbody th {
      font-weight: 700;
    }
    td::before {
      content: attr(data-name);
      color: var(--muted);
    }
  }
</style>
