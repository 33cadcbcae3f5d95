<script lang="ts">
  import { formatBytes, formatDate } from '../../recipe/format.ts';
  import type { StoredItem } from '../../recipe/storage.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { KINDS } from './kinds.ts';

  let { item, ondeleted }: { item: StoredItem; ondeleted: () => Promise<void> } = $props();

  const kind = $derived(KINDS[item.kind]);
  const listed = (users: StoredItem['usedBy']): string =>
    [...new Set(users.map(({ name }) => `"${name}"`))].join(', ');
  const users = $derived(listed(item.usedBy));
  const waiting = $derived(listed(item.usedBy.filter(({ unfinished }) => unfinished)));
  const dependants = $derived(
    waiting ? `Needed to resume ${waiting}.` : users && `Used by ${users}.`,
  );
  const [downloading, deleting] = [new Task(), new Task()];

  async function download(signal: AbortSignal): Promise<void> {
    const { name, blob } = await kind.download(item, signal);
    if (!signal.aborted) saveFile(name, blob);
  }

  function remove(): void {
    const lines = [`Delete "${item.name}" from this browser?`, dependants, kind.loss];
    if (confirm(lines.filter(Boolean).join('\n\n')))
      void deleting.run(() => kind.delete(item).then(ondeleted));
  }
</script>

<li>
  <div>
    <p>
      <b>{item.name}</b>
      {#if item.unfinished}<span class="badge">Unfinished</span>{/if}
    </p>
    <small>{formatBytes(item.bytes)}{item.created ? ` · ${formatDate(item.created)}` : ''}</small>
    {#if item.newer}
      <small>Saved by a newer Tagsmith, and left untouched.</small>
    {:else if dependants}
      <small class={{ waiting }}>{dependants}</small>
    {/if}
    {#if downloading.running}<Progress label="Packing" oncancel={downloading.cancel} />{/if}
    <ProblemNotice problem={downloading.problem ?? deleting.problem} />
  </div>
  <button
    class="quiet"
    aria-label="Download {item.name}"
    disabled={downloading.running}
    onclick={() => downloading.run(download)}
  >
    Download
  </button>
  <button
    class="quiet"
    aria-label="Delete {item.name}"
    disabled={item.newer || deleting.running}
    onclick={remove}
  >
    Delete
  </button>
</li>

<style>
  li {
    flex-wrap: wrap;
    justify-content: flex-end;
    row-gap: 0;
  }
  li > div:first-child {
    flex-basis: 16rem;
  }
  .waiting {
    color: var(--warning);
  }
</style>
