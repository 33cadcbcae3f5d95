<script lang="ts">
  import { formatCount } from '../../recipe/format.ts';
  import { hueOf } from '../components/type-colour.ts';

  const MOST_BARS = 20;

  interface Props {
    title: string;
    bars: { label: string; count: number }[];
    /** In the colours that highlight these labels in a text. */
    coloured?: boolean;
  }
  let { title, bars, coloured = false }: Props = $props();
  const shown = $derived(bars.slice(0, MOST_BARS));
  const most = $derived(Math.max(...shown.map(({ count }) => count)));
</script>

<figure>
  <figcaption><small>{title}</small></figcaption>
  <dl>
    {#each shown as { label, count } (label)}
      <dt title={label}>{label}</dt>
      <dd>
        <span
          style:width="{count && Math.max(0.5, (80 * count) / most)}%"
          style:background={coloured ? `oklch(0.74 0.11 ${hueOf(label)})` : undefined}
        ></span>
        {formatCount(count)}
      </dd>
    {/each}
  </dl>
  {#if bars.length > MOST_BARS}<small>and {formatCount(bars.length - MOST_BARS)} more</small>{/if}
</figure>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 0.2rem 0.75rem;
    margin-top: 0.4rem;
    font-size: 0.875rem;
  }
  dt {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  dd {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    color: var(--muted);
    font-variant-numeric: tabular-nums;
  }
  span {
    height: 0.8rem;
    border-radius: 0 3px 3px 0;
    background: color-mix(in srgb, var(--second) 70%, var(--surface));
  }
</style>
