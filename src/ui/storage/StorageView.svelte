<script lang="ts">
  import { onMount } from 'svelte';
  import { formatBytes } from '../../recipe/format.ts';
  import type { StoredItem } from '../../recipe/storage.ts';
  import Empty from '../components/Empty.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { callData } from '../data/data-worker.ts';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { KINDS } from './kinds.ts';
  import StorageRow from './StorageRow.svelte';

  const listing = new Task();
  let items = $state.raw<StoredItem[]>();
  let persistent = $state(false);
  let asked = $state(false);

  const size = (items: StoredItem[]): string =>
    formatBytes(items.reduce((sum, { bytes }) => sum + bytes, 0));

  const refresh = (): Promise<unknown> =>
    listing.run(async () => {
      persistent = await navigator.storage?.persisted();
      items = await callData('listStorage', undefined);
    });

  async function ondeleted(): Promise<void> {
    await Promise.all([refresh(), corpora.refresh(), library.loaded && library.refresh()]);
  }

  async function askToKeep(): Promise<void> {
    persistent = await navigator.storage?.persist();
    asked = true;
  }

  onMount(refresh);
</script>

<svelte:window onfocus={refresh} />

<ProblemNotice problem={listing.problem} />
{#if items?.length === 0}
  <Empty title="Nothing is stored yet" action="Add a corpus" href={link('data')}>
    Corpora, models and runs will be listed here, with the room they take.
  </Empty>
{:else if items}
  <section class="card" aria-label="Total">
    <div class="row spread">
      <div>
        <h2>{size(items)} in all</h2>
        <p class="muted" role="status">
          {#if persistent}
            The browser keeps this until you delete it or clear this site's data.
          {:else if asked}
            The browser declined. Install or bookmark this page and ask again, and download what
            matters.
          {:else}
            The browser may clear this when the disk runs low.
          {/if}
        </p>
      </div>
      {#if !persistent}<button onclick={askToKeep}>Ask the browser to keep it</button>{/if}
    </div>
  </section>
  {#each Object.entries(KINDS) as [kind, { title }] (kind)}
    {const group = $derived(items.filter((item) => item.kind === kind))}
    {#if group.length > 0}
      <section class="card" aria-label={title}>
        <h2>{title} <span class="badge">{size(group)}</span></h2>
        <ul class="list">
          {#each group as item (item.key)}<StorageRow {item} {ondeleted} />{/each}
        </ul>
      </section>
    {/if}
  {/each}
{:else if listing.running}
  <Progress label="Measuring what is stored" />
{/if}
