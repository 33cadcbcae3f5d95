<script lang="ts">
  import type { StoredModel } from '../../recipe/library.ts';
  import { formatPercent } from '../../recipe/format.ts';
  import { callGpu } from '../gpu-worker.ts';
  import Trial from './Trial.svelte';

  let { model, example }: { model: StoredModel; example: string } = $props();

  const MASK = '[MASK]';
  /** A Chinese character or a lower-case word, either of which is likely to be one token. */
  const MASKABLE = /\p{Script=Han}|\b[a-z]+\b|$/u;
</script>

<Trial
  title="Fill the mask"
  label="Text with {MASK} in place of a word"
  text={example.replace(MASKABLE, MASK)}
  ask={async (text, signal) =>
    text.includes(MASK) ? callGpu('fillMask', { model, text }, { signal }) : []}
>
  {#snippet children(masks)}
    {#each masks as fillings, index (index)}
      <ol aria-label="Guesses for mask {index + 1}">
        {#each fillings as { token, probability }, rank (rank)}
          <li>
            <b>{token}</b>
            <span style:width={formatPercent(probability)}></span>
            <small>{formatPercent(probability)}</small>
          </li>
        {/each}
      </ol>
    {:else}
      <small>Put {MASK} in the text to see what the model would write there.</small>
    {/each}
  {/snippet}
</Trial>

<style>
  ol {
    padding: 0;
  }
  li {
    display: grid;
    grid-template-columns: 7rem 3.5rem 1fr;
    align-items: center;
  }
  span {
    order: 1;
    min-width: 2px;
    height: 0.6rem;
    border-radius: 3px;
    background: var(--second);
  }
</style>
