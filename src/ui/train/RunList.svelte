<script lang="ts">
  import type { Run } from '../../recipe/library.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { formatDate, formatPercent } from '../../recipe/format.ts';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { statusNames } from '../../recipe/wording.ts';

  const deleting = new Task();

  async function remove({ id, name }: Run): Promise<void> {
    if (!confirm(`Delete the run "${name}" and its models?`)) return;
    await deleting.run(() => callGpu('deleteRun', id));
    await library.refresh();
  }
</script>

<section class="card" aria-label="Runs">
  <h2>Runs</h2>
  <ProblemNotice problem={deleting.problem} />
  <ul class="list">
    {#each library.runs as run (run.id)}
      {const f1 = $derived(run.stages.at(-1)?.dev?.f1)}
      <li>
        <span>
          <a href={link('train', run.id)}>{run.name}</a>
          <small>
            {formatDate(run.created)}{f1 === undefined ? '' : ` · dev F1 ${formatPercent(f1)}`}
          </small>
        </span>
        <span class="badge">{statusNames[run.status]}</span>
        <button class="quiet" disabled={run.status === 'running'} onclick={() => remove(run)}>
          Delete
        </button>
      </li>
    {/each}
  </ul>
</section>
