<!-- @component One stored thing in a list, which is deleted only after a question. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatDate } from '../language.ts';
  import { Task } from '../task.svelte.ts';
  import ProblemNotice from './ProblemNotice.svelte';

  interface Props {
    name: string;
    href?: string;
    created?: number;
    details?: (string | undefined)[];
    /** What else goes with it, for the question. */
    loss?: string;
    locked?: boolean;
    ondelete: () => Promise<unknown>;
    /** Lines under the details. */
    notes?: Snippet;
    /** Badges and other actions. */
    children?: Snippet;
  }
  let {
    name,
    href,
    created,
    details = [],
    loss,
    locked,
    ondelete,
    notes,
    children,
  }: Props = $props();
  const deleting = new Task();

  function remove(): void {
    const question = `Delete "${name}" from this browser?`;
    if (confirm(loss ? `${question}\n\n${loss}` : question)) void deleting.run(ondelete);
  }
</script>

<li>
  <div>
    {#if href}<a {href}><b>{name}</b></a>{:else}<b>{name}</b>{/if}
    <small>{[...details, created && formatDate(created)].filter(Boolean).join(' · ')}</small>
    {@render notes?.()}
    <ProblemNotice problem={deleting.problem} />
  </div>
  {@render children?.()}
  <button
    class="quiet"
    aria-label="Delete {name}"
    disabled={locked || deleting.running}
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
</style>
