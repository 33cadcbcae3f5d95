<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ADAPTATIONS, NEIGHBOURS, type Adaptation } from '../../recipe/adaptation.ts';
  import Field from '../components/Field.svelte';
  import CorpusField from '../data/CorpusField.svelte';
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
      <CorpusField
        {label}
        help="Dev and test text is taken out of it."
        among={choices.others}
        id={choices.text(kind)?.id}
        onchoose={(id) => (draft.texts[kind] = id)}
      />
    {/if}
  {/each}
  {#if stages.some(({ select }) => select)}
    <Field
      label="Picks for each sentence"
      help="How many domain sentences each training sentence brings."
    >
      <input type="number" min="1" placeholder={`${NEIGHBOURS}`} bind:value={draft.neighbours} />
    </Field>
  {/if}
  {#if stages.length > 0}
    <Field label="Minutes to adapt" help="A time budget for each adaptation stage.">
      <input
        type="number"
        min="0"
        step="any"
        placeholder="By epochs"
        bind:value={draft.settings.mlm.minutes}
      />
    </Field>
  {/if}
</div>
{#if choices.others.length === 0}
  <small>
    The other ways to adapt need a second corpus: <a href={link('data')}>add raw text</a>.
  </small>
{/if}
