<script lang="ts">
  import { formatBytes } from '../../recipe/format.ts';
  import type { StoredItem } from '../../recipe/storage.ts';
  import StoredRow from '../components/StoredRow.svelte';
  import Work from '../components/Work.svelte';
  import { formatList } from '../language.ts';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { KINDS } from './kinds.ts';

  let { item, ondeleted }: { item: StoredItem; ondeleted: () => Promise<void> } = $props();

  const kind = $derived(KINDS[item.kind]);
  const listed = (users: StoredItem['usedBy']): string =>
    formatList(new Set(users.map(({ name }) => `"${name}"`)));
  const users = $derived(listed(item.usedBy));
  const waiting = $derived(listed(item.usedBy.filter(({ unfinished }) => unfinished)));
  const dependants = $derived(
    waiting ? `Needed to resume ${waiting}.` : users && `Used by ${users}.`,
  );
  const downloading = new Task();

  async function download(signal: AbortSignal): Promise<void> {
    const { name, blob } = await kind.download(item, signal);
    if (!signal.aborted) saveFile(name, blob);
  }
</script>

<StoredRow
  name={item.name}
  created={item.created}
  details={[formatBytes(item.bytes)]}
  loss={[dependants, kind.loss].filter(Boolean).join('\n\n')}
  locked={item.newer}
  ondelete={() => kind.delete(item).then(ondeleted)}
>
  {#snippet notes()}
    {#if item.newer}
      <small>Saved by a newer Tagsmith, and left untouched.</small>
    {:else if dependants}
      <small class={{ waiting }}>{dependants}</small>
    {/if}
    <Work task={downloading} label="Packing" />
  {/snippet}
  {#if item.unfinished}<span class="badge">Unfinished</span>{/if}
  <button
    class="quiet"
    aria-label="Download {item.name}"
    disabled={downloading.running}
    onclick={() => downloading.run(download)}
  >
    Download
  </button>
</StoredRow>

<style>
  .waiting {
    color: var(--warning);
  }
</style>
