<script lang="ts">
  import { corpora } from '../data/corpora.svelte.ts';
  import { link, route } from '../route.svelte.ts';
  import EvaluationView from './EvaluationView.svelte';
  import FindView from './FindView.svelte';
  import LabelsView from './LabelsView.svelte';

  const TABS = { labels: 'Review', find: 'Pre-label or predict', errors: 'Evaluate' };

  const [named, ...rest] = $derived(route.item?.split('/') ?? []);
  const address = $derived(rest.join('/'));
  const tab = $derived(named ?? (corpora.selected?.labelled ? 'labels' : 'find'));
</script>

<nav class="row" aria-label="Review">
  {#each Object.entries(TABS) as [name, title] (name)}
    <a
      href={link('review', address ? `${name}/${address}` : name)}
      aria-current={name === tab && 'page'}
    >
      {title}
    </a>
  {/each}
</nav>

{#key address}
  {#if tab === 'find'}
    <FindView {address} />
  {:else if tab === 'errors'}
    <EvaluationView {address} />
  {:else}
    <LabelsView {address} />
  {/if}
{/key}

<style>
  nav {
    gap: 0 1.25rem;
    font-size: clamp(0.8125rem, 3.5vw, 1rem);
    border-bottom: 1px solid var(--line);
  }
  a {
    padding-block: 0.4rem;
    color: var(--muted);
    font-weight: 600;
    text-decoration: none;
  }
  a[aria-current='page'] {
    color: var(--text);
    box-shadow: 0 2px var(--accent);
  }
</style>
