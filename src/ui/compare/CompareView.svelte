<script lang="ts">
  import type { Comparison } from '../../recipe/comparison.ts';
  import { formatDate } from '../../recipe/format.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link, route } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import CompareSetup from './CompareSetup.svelte';
  import { comparing, runsOf } from './comparing.svelte.ts';
  import ComparisonResults from './ComparisonResults.svelte';

  const deleting = new Task();
  const shown = $derived(comparing.list?.find(({ id }) => id === route.item));
  void comparing.refresh();

  async function remove({ id, name }: Comparison): Promise<void> {
    if (!confirm(`Delete the comparison "${name}", with its runs and their models?`)) return;
    await deleting.run(() => callGpu('deleteComparison', id));
    await Promise.all([comparing.refresh(), library.refresh()]);
  }
</script>

<ProblemNotice problem={comparing.listing.problem} />
{#if shown}
  {#key shown.id}<ComparisonResults comparison={shown} />{/key}
{:else if comparing.list}
  <CompareSetup />
  {#if comparing.list.length > 0}
    <section class="card" aria-label="Comparisons">
      <h2>Comparisons</h2>
      <ProblemNotice problem={deleting.problem} />
      <ul class="list">
        {#each comparing.list as comparison (comparison.id)}
          {const runs = $derived(runsOf(comparison))}
          <li>
            <span>
              <a href={link('compare', comparison.id)}>{comparison.name}</a>
              <small>{formatDate(comparison.created)}</small>
            </span>
            <span class="badge">
              {runs.filter(({ trial }) => trial).length} of {runs.length} runs
            </span>
            <button
              class="quiet"
              disabled={comparing.queue.running && comparing.id === comparison.id}
              onclick={() => remove(comparison)}
            >
              Delete
            </button>
          </li>
        {/each}
      </ul>
    </section>
  {/if}
{/if}
