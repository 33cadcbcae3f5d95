<script lang="ts">
  import { formatCount } from '../../recipe/format.ts';
  import HighlightedText from '../components/HighlightedText.svelte';
  import type { Editor } from './editor.svelte.ts';

  const SHOWN = 8;
  const CLIPPED_LENGTH = 120;

  let { editor }: { editor: Editor } = $props();
  const first = $derived(Math.max(0, editor.position - 2));
</script>

<section class="card" aria-label="Queue">
  <div class="row spread">
    <h2>Queue</h2>
    <label>
      <small>Go to number</small>
      <input
        type="number"
        min="1"
        max={editor.items.length}
        value={editor.position + 1}
        onchange={({ currentTarget }) => editor.open(Math.trunc(Number(currentTarget.value)) - 1)}
      />
    </label>
  </div>
  <ol class="list">
    {#each editor.items.slice(first, first + SHOWN) as item, index (item)}
      {const position = $derived(first + index)}
      <li aria-current={position === editor.position}>
        <HighlightedText
          text={item.text}
          spans={editor.labelsAt(position)}
          limit={CLIPPED_LENGTH}
        />
        {#if editor.isReviewed(position)}<span class="badge">Reviewed</span>{/if}
        <button class="quiet" onclick={() => editor.open(position)}>
          Open {formatCount(position + 1)}
        </button>
      </li>
    {/each}
  </ol>
</section>

<style>
  li {
    padding-left: 0.6rem;
    font-size: 0.9375rem;
  }
  [aria-current='true'] {
    box-shadow: inset 3px 0 var(--accent);
  }
  .badge {
    flex: none;
  }
  input {
    width: 5.5rem;
  }
</style>
