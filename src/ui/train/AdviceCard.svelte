<script lang="ts">
  import { ADVICE_READING } from '../../recipe/adaptation.ts';
  import type { StoredModel } from '../../recipe/library.ts';
  import { Answer } from '../answer.svelte.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { callGpu } from '../gpu-worker.ts';
  import { SCRATCH } from '../model/model-choice.svelte.ts';
  import { choices } from './draft.svelte.ts';

  let { model }: { model: StoredModel | typeof SCRATCH } = $props();

  /** A wider table could not be read on a phone. */
  const MOST_CORPORA = 6;
  let open = $state(false);
  const shown = $derived(
    [...new Set([corpora.selected, choices.text('domain'), ...choices.others])]
      .filter((corpus) => !!corpus)
      .slice(0, MOST_CORPORA),
  );
  const modelKey = $derived(model === SCRATCH ? undefined : model.key);
  const task = new Answer(
    () => (open ? { corpusIds: shown.map(({ id }) => id), modelKey } : undefined),
    (asked, { signal }) => callGpu('advise', asked, { signal }),
  );
  const advice = $derived(task.value);
</script>

<details bind:open>
  <summary>Which text is worth adapting on?</summary>
  <div class="stack">
    <ProblemNotice problem={task.problem} />
    {#if task.running}
      <Progress label="Comparing the corpora" oncancel={() => (open = false)} />
    {:else if advice}
      <table>
        <caption>
          <small>The share of their commonest terms that two corpora have in common</small>
        </caption>
        <thead>
          <tr>
            <th>Corpus</th>
            {#each advice.overlap.keys() as index (index)}<th>{index + 1}</th>{/each}
            {#if advice.losses}<th>MLM loss</th>{/if}
          </tr>
        </thead>
        <tbody>
          {#each advice.overlap as shares, row (row)}
            <tr>
              <th scope="row">{row + 1}. {shown[row].name}</th>
              {#each shares as share, column (column)}
                <td style:--share="{35 * share}%">{Math.round(100 * share)}%</td>
              {/each}
              {#if advice.losses}<td>{advice.losses[row]?.toFixed(2)}</td>{/if}
            </tr>
          {/each}
        </tbody>
      </table>
      <small>{ADVICE_READING}</small>
      {#if !advice.losses}<ProblemNotice
          problem={{ code: 'no-loss-without-head' }}
          tone="note"
        />{/if}
    {/if}
  </div>
</details>

<style>
  td,
  th:not(:first-child) {
    padding-inline: 0.25rem;
    text-align: center;
  }
  td {
    background: color-mix(in srgb, var(--second) var(--share, 0%), var(--surface));
  }
</style>
