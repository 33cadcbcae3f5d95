<script lang="ts">
  type Figure = [name: string, figure?: string];
  let { figures }: { figures: (Figure | false | undefined)[] } = $props();
</script>

<dl>
  {#each figures.filter((shown) => !!shown) as [name, figure] (name)}
    <div>
      <dt>{name}</dt>
      <dd>{figure ?? '–'}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.75rem 1rem;
  }
  div {
    flex: 1 1 7.5rem;
    min-width: min-content;
  }
  dt {
    color: var(--muted);
    font-size: 0.8125rem;
  }
  dd {
    font-size: 1.35rem;
    font-weight: 650;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
