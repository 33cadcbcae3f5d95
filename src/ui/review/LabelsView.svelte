<script lang="ts">
  import { untrack } from 'svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { goTo, link } from '../route.svelte.ts';
  import CorpusReview from './CorpusReview.svelte';
  import { modelOfRun, originalOf, trainedOn } from './lineage.ts';

  let { runId }: { runId?: string } = $props();
  const model = untrack(() => modelOfRun(runId));
  const chosen = $derived(trainedOn(model) ?? corpora.selected);
  // By its id, since each listing makes new summaries and the review must not start over.
  const id = $derived(chosen && originalOf(chosen).id);

  function choose(id: string): void {
    corpora.select(id);
    if (runId) goTo('review', 'labels');
  }
</script>

{#if chosen}
  {#key id}
    <CorpusReview corpus={originalOf(chosen)} asked={model}>
      <label class="field">
        Corpus
        <select bind:value={() => id!, choose}>
          {#each corpora.list.filter((each) => originalOf(each) === each) as each (each.id)}
            <option value={each.id}>{each.name}</option>
          {/each}
        </select>
      </label>
    </CorpusReview>
  {/key}
{:else}
  <div class="card empty">
    <h2>No corpus yet</h2>
    <p class="muted">Add labelled text to check its labels, or raw text to label it.</p>
    <a class="button primary" href={link('data')}>Add a corpus</a>
  </div>
{/if}
