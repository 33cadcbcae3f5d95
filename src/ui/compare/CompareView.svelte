<script lang="ts">
  import type { Comparison } from '../../recipe/comparison.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import StoredRow from '../components/StoredRow.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link, route } from '../route.svelte.ts';
  import CompareSetup from './CompareSetup.svelte';
  import { comparing, runsOf } from './comparing.svelte.ts';
  import ComparisonResults from './ComparisonResults.svelte';

  const shown = $derived(comparing.list?.find(({ id }) => id === route.item));
  void comparing.refresh();

  async function remove({ id }: Comparison): Promise<void> {
    await callGpu('deleteComparison', id);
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

      <ul class="list">
        {#each comparing.list as comparison (comparison.id)}
          {const runs = $derived(runsOf(comparison))}
          <StoredRow
            name={comparison.name}
            href={link('compare', comparison.id)}
            created={comparison.created}
            loss="Its runs and their models are deleted with it."
            locked={comparing.queue.running && comparing.id === comparison.id}
            ondelete={() => remove(comparison)}
          >
            <span class="badge">
              {runs.filter(({ trial }) => trial).length} of {runs.length} runs
            </span>
          </StoredRow>
        {/each}
      </ul>
    </section>
  {/if}
{/if}
