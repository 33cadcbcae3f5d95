<script lang="ts">
  import { describeDifference, verdictNames } from '../../recipe/comparison-table.ts';
  import { formatCount, formatPercent } from '../../recipe/format.ts';
  import type { BeforeAndAfter } from '../../recipe/review.ts';

  let { change }: { change: BeforeAndAfter } = $props();
  const { before, after, difference } = $derived(change);
  const types = $derived(Object.keys({ ...before.by_label, ...after.by_label }).sort());
</script>

<section class="card" aria-label="Before and after">
  <h2>Before and after <span class="badge">{verdictNames[difference.verdict]}</span></h2>
  <div class="columns">
    <div class="stack">
      <dl class="figures">
        <div>
          <dt>F1 before</dt>
          <dd>{formatPercent(before.f1)}</dd>
        </div>
        <div>
          <dt>F1 after</dt>
          <dd>{formatPercent(after.f1)}</dd>
        </div>
        <div class="wide">
          <dt>Change, with its 95% interval</dt>
          <dd>{describeDifference(difference)}</dd>
        </div>
      </dl>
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

<style>
  .wide {
    grid-column: 1 / -1;
  }
  table {
    align-self: start;
  }
  tbody th {
    font-weight: 400;
  }
</style>
