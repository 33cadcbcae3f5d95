<script lang="ts">
  import { formatCount } from '../../recipe/format.ts';
  import type { Confusion } from '../../recipe/review.ts';

  let { labels, counts }: Confusion = $props();
  const names = $derived([...labels, 'None']);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<div tabindex="0" role="region" aria-label="Confusion" class={{ wide: labels.length > 5 }}>
  <table>
    <caption>
      Confusion
      <small>Rows are labels and columns predictions. None: no entity with those boundaries.</small>
    </caption>
    <thead>
      <tr>
        <td></td>{#each names as name, column (column)}<th scope="col">{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each counts as cells, row (row)}
        {const total = $derived(cells.reduce((sum, count) => sum + count))}
        <tr>
          <th scope="row">{names[row]}</th>
          {#each cells as count, column (column)}
            <td
              class={{ right: row === column, muted: count === 0 }}
              style:--share="{count && 8 + (27 * count) / total}%"
            >
              {count ? formatCount(count) : '·'}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }
  .wide {
    grid-column: 1 / -1;
  }

  small {
    display: block;
  }
  th,
  td {
    padding-right: 0.5rem;
    white-space: nowrap;
  }

  tbody td {
    --tone: var(--danger);
    background: color-mix(in srgb, var(--tone) var(--share), transparent);
    &.right {
      --tone: var(--good);
    }
  }
</style>
