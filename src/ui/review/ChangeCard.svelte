<script lang="ts">
  import { describeDifference, verdictNames } from '../../recipe/comparison-table.ts';
  import { formatCount, formatPercent } from '../../recipe/format.ts';
  import type { BeforeAndAfter } from '../../recipe/review.ts';
  import Figures from '../components/Figures.svelte';

  let { change }: { change: BeforeAndAfter } = $props();
  const { before, after, difference } = $derived(change);
  const types = $derived(Object.keys({ ...before.by_label, ...after.by_label }).sort());
</script>

<section class="card" aria-label="Before and after">
  <h2>Before and after <span class="badge">{verdictNames[difference.verdict]}</span></h2>
  <div class="columns">
    <div class="stack">
      <Figures
        figures={[
          ['F1 before', formatPercent(before.f1)],
          ['F1 after', formatPercent(after.f1)],
          ['Change, with its 95% interval', describeDifference(difference)],
        ]}
      />
      <small>
        Both models are scored on the same {formatCount(change.documents)} documents, against the same
        labels. The interval leaves out the luck of training.
        {#if change.seenBefore > 0}
          Left out, as the earlier model learnt from them: {formatCount(change.seenBefore)}.
        {/if}
      </small>
    </div>
    <table>
      <thead><tr><th>F1 by type</th><th>Before</th><th>After</th></tr></thead>
      <tbody>
        {#each types as type (type)}
          <tr>
            <th scope="row">{type}</th>
            {#each [before, after] as scores (scores)}
              <td>{formatPercent(scores.by_label[type]?.f1 ?? 0)}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</section>
