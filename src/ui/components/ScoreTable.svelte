<script lang="ts">
  import type { Scores, SpanScores } from '../../recipe/events.ts';
  import { formatCount, formatPercent } from '../../recipe/format.ts';

  let { caption, scores }: { caption: string; scores: Omit<Scores, 'loss'> } = $props();
</script>

{#snippet row(name: string, { precision, recall, f1, support }: Partial<SpanScores>)}
  <tr>
    <th scope="row">{name}</th>
    {#each [precision, recall, f1] as score, index (index)}
      <td>{formatPercent(score ?? 0)}</td>
    {/each}
    <td>{formatCount(support ?? 0)}</td>
  </tr>
{/snippet}

<table>
  <caption>{caption}</caption>
  <thead>
    <tr><th>Type</th><th>Precision</th><th>Recall</th><th>F1</th><th>Count</th></tr>
  </thead>
  <tbody>
    {#each Object.entries(scores.by_label ?? {}) as [label, ofLabel] (label)}
      {@render row(label, ofLabel)}
    {/each}
  </tbody>
  <tfoot>{@render row('All', scores)}</tfoot>
</table>

<style>
  tfoot {
    font-weight: 700;
  }
</style>
