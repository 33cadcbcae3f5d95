<script lang="ts">
  import type { Masking } from '../../recipe/masking.ts';
  import { Answer } from '../answer.svelte.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { callData } from '../data/data-worker.ts';

  let { settings, corpusId, modelKey }: { settings: Masking; corpusId: string; modelKey?: string } =
    $props();

  const FATES = {
    hidden: 'Hidden',
    replaced: 'Replaced at random',
    kept: 'Shown, but still predicted',
  };

  let draw = $state(0);
  const task = new Answer(
    () => ({ corpusId, modelKey, draw, settings: $state.snapshot(settings) }),
    (asked, { signal }) => callData('previewMasks', asked, { signal }),
  );
  const preview = $derived(task.last?.value);
</script>

<div class="preview" role="group" aria-label="Preview of the masks" aria-busy={task.running}>
  <div class="row spread">
    <b>Preview</b>
    <button type="button" onclick={() => draw++}>Show other texts</button>
  </div>
  {#if task.problem}
    <ProblemNotice problem={task.problem} />
  {:else if preview}
    {#each preview.texts as pieces, row (row)}
      <!-- White space between the tags would become part of the text. -->
      <p class="text">
        <span>
          {#each pieces as { text, fate }, index (index)}{#if fate && fate !== 'context'}<mark
                class={fate}
                title={FATES[fate]}
              >
                {text}
              </mark>{:else}<span class={fate}>{text}</span>{/if}{/each}
        </span>
      </p>
    {/each}
    <small class="row">
      <span class="context">Masked as a whole, if chosen</span>
      {#each Object.entries(FATES) as [fate, name] (fate)}<span class={fate}>{name}</span>{/each}
    </small>
    {#each preview.notices as problem (problem.code)}<ProblemNotice {problem} tone="note" />{/each}
  {:else}
    <p class="muted">Reading your text</p>
  {/if}
</div>

<style>
  .preview {
    display: grid;
    gap: 0.6rem;
    padding: 0.75rem 0.9rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .text {
    line-height: 2;
  }
  .context,
  .hidden,
  .replaced,
  .kept {
    margin-inline: 0.12em;
    box-decoration-break: clone;
  }
  .context {
    border-bottom: 1px solid color-mix(in srgb, var(--muted) 60%, transparent);
  }
  .hidden,
  .replaced,
  .kept {
    padding: 0.1em 0.25em;
    border: 1.5px solid var(--accent);
    border-radius: 5px;
    background: none;
    color: var(--text);
  }
  .hidden {
    background: var(--accent);
    color: var(--on-accent);
  }
  .replaced {
    border-style: dashed;
    border-color: var(--second);
  }
</style>
