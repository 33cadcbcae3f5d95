<script lang="ts">
  import { untrack } from 'svelte';

  const MOST_TYPES = 200;

  interface Props {
    /** The types as they now are. */
    labels: string[];
    /** The changes that made them so, by each type's name in the files. */
    types: Record<string, string>;
    onapply: (types: Record<string, string>) => void;
  }
  let { labels, types, onapply }: Props = $props();

  let rows = $state(
    untrack(() => [
      ...Object.entries(types),
      ...labels
        .filter((label) => !Object.hasOwn(types, label) && !Object.values(types).includes(label))
        .map((label) => [label, label]),
    ])
      .slice(0, MOST_TYPES)
      .map(([from, to]) => ({ from, to: to || from, keep: to !== '' })),
  );

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    onapply(
      Object.fromEntries(rows.map(({ from, to, keep }) => [from, keep ? to.trim() || from : ''])),
    );
  }
</script>

<details>
  <summary>Rename, merge or drop types</summary>
  <form class="stack" {onsubmit}>
    <small>
      Types given the same name merge. Untick a type to drop it. Your files stay as they are.
    </small>
    <div class="grid">
      {#each rows as row (row.from)}
        <div class="type">
          <label><input type="checkbox" bind:checked={row.keep} /> {row.from}</label>
          <input bind:value={row.to} disabled={!row.keep} aria-label="New name of {row.from}" />
        </div>
      {/each}
    </div>
    <button>Apply</button>
  </form>
</details>

<style>
  .type {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: center;
    gap: 0.5rem;
  }
  button {
    align-self: start;
  }
</style>
