<script lang="ts">
  import type { Run } from '../../recipe/library.ts';
  import { formatPercent } from '../../recipe/format.ts';
  import StoredRow from '../components/StoredRow.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { statusNames } from '../../recipe/wording.ts';

  const remove = ({ id }: Run): Promise<void> =>
    callGpu('deleteRun', id).finally(() => library.refresh());
</script>

<section class="card" aria-label="Runs">
  <h2>Runs</h2>

  <ul class="list">
    {#each library.runs as run (run.id)}
      {const f1 = $derived(run.stages.at(-1)?.dev?.f1)}
      <StoredRow
        name={run.name}
        href={link('train', run.id)}
        created={run.created}
        details={f1 === undefined ? [] : [`Dev F1 ${formatPercent(f1)}`]}
        loss="Its models and its checkpoint are deleted with it."
        locked={run.status === 'running'}
        ondelete={() => remove(run)}
      >
        <span class="badge">{statusNames[run.status]}</span>
      </StoredRow>
    {/each}
  </ul>
</section>
