<!-- @component How a corpus was made from another one. -->
<script lang="ts">
  import type { CorpusOrigin, CorpusSummary } from '../../recipe/corpus.ts';
  import { formatCount } from '../../recipe/format.ts';
  import { corpora } from './corpora.svelte.ts';

  let { corpus, origin }: { corpus: CorpusSummary; origin: CorpusOrigin } = $props();
  const parent = $derived(corpora.list.find(({ id }) => id === origin.from));
</script>

<section class="card" aria-label="Origin">
  <h2>{parent ? `Made from ${parent.name}` : 'Made from a corpus that has been deleted'}</h2>
  {#if origin.by === 'labelling'}
    <p>Labelled by {origin.labeller}. Nobody has checked these labels.</p>
  {:else if origin.partial}
    <p>It holds only the documents that have been labelled.</p>
  {:else}
    <p>
      Documents reviewed: {formatCount(origin.reviewed)} of {formatCount(corpus.health.documents)}.
      Changed: {formatCount(origin.changed)}.
    </p>
  {/if}
</section>
