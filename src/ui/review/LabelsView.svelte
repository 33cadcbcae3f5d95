<script lang="ts">
  import { untrack } from 'svelte';
  import Empty from '../components/Empty.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import CorpusField from '../data/CorpusField.svelte';
  import { goTo, link } from '../route.svelte.ts';
  import CorpusReview from './CorpusReview.svelte';
  import { modelAt, originalOf, trainedOn } from './lineage.ts';

  let { address }: { address?: string } = $props();
  const model = untrack(() => modelAt(address));
  const chosen = $derived(trainedOn(model) ?? corpora.selected);
  // By its id, since each listing makes new summaries and the review must not start over.
  const id = $derived(chosen && originalOf(chosen).id);

  function choose(id: string): void {
    corpora.select(id);
    if (address) goTo('review', 'labels');
  }
</script>

{#if chosen}
  {#key id}
    <CorpusReview corpus={originalOf(chosen)} asked={model}>
      <CorpusField
        label="Corpus"
        among={corpora.list.filter((each) => originalOf(each) === each)}
        {id}
        onchoose={choose}
      />
    </CorpusReview>
  {/key}
{:else}
  <Empty title="No corpus yet" action="Add a corpus" href={link('data')}>
    Add labelled text to check its labels, or raw text to label it.
  </Empty>
{/if}
