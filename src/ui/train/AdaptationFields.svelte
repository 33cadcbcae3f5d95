<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ADAPTATIONS, NEIGHBOURS, type Adaptation } from '../../recipe/adaptation.ts';
  import { link } from '../route.svelte.ts';
  import { choices, draft } from './draft.svelte.ts';

  let { adaptations, children }: { adaptations: Adaptation[]; children?: Snippet } = $props();

  const TEXTS = [
    { kind: 'domain', label: 'Domain corpus' },
    { kind: 'curated', label: 'Corpus of more task text' },
  ] as const;
  const stages = $derived(adaptations.flatMap((name) => ADAPTATIONS[name]));
</script>

<div class="grid">
  {@render children?.()}
  {#each TEXTS as { kind, label } (kind)}
    {#if stages.some(({ text }) => text === kind)}
      <label class="field">
        {label}
        <select bind:value={() => choices.text(kind)?.id ?? '', (id) => (draft.texts[kind] = id)}>
          {#each choices.others as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
        <small>Dev and test text is taken out of it.</small>
      </label>
    {/if}
  {/each}
  {#if stages.some(({ select }) => select)}
    <label class="field">
      Picks for each sentence
      <input type="number" min="1" placeholder={`${NEIGHBOURS}`} bind:value={draft.neighbours} />
      <small>How many domain sentences each training sentence brings.</small>
    </label>
  {/if}
  {#if stages.length > 0}
    <label class="field">
      Minutes to adapt
      <input
        type="number"
        min="0"
        step="any"
        placeholder="By epochs"
        bind:value={draft.settings.mlm.minutes}
      />
      <small>A time budget for each adaptation stage.</small>
    </label>
  {/if}
</div>
{#if choices.others.length === 0}
  <small>
    The other ways to adapt need a second corpus: <a href={link('data')}>add raw text</a>.
  </small>
{/if}
