<script lang="ts">
  import type { StoredModel } from '../../recipe/library.ts';
  import HighlightedText from '../components/HighlightedText.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import Trial from './Trial.svelte';

  let { model, example }: { model: StoredModel; example: string } = $props();
</script>

<Trial
  title="Find entities"
  label="Text to tag"
  text={example}
  ask={(text, signal) => callGpu('findEntities', { model, text }, { signal })}
>
  {#snippet children(spans, text)}
    <div><HighlightedText {text} {spans} /></div>
    {#if spans.length === 0 && text}<small>No entities found.</small>{/if}
  {/snippet}
</Trial>

<style>
  div {
    font-size: 1.15rem;
  }
</style>
