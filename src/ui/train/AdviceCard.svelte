<script lang="ts">
  import { untrack } from 'svelte';
  import { ADVICE_READING, type Advice } from '../../recipe/adaptation.ts';
  import type { StoredModel } from '../../recipe/library.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { callGpu } from '../gpu-worker.ts';
  import { SCRATCH } from '../model/model-choice.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { choices } from './draft.svelte.ts';

  let { model }: { model: StoredModel | typeof SCRATCH } = $props();

  /** A wider table could not be read on a phone. */
  const MOST_CORPORA = 6;
  const task = new Task();
  let open = $state(false);
  let advice = $state.raw<Advice & { names: string[] }>();

  async function measure(signal: AbortSignal): Promise<void> {
    const all = new Set([corpora.selected, choices.text('domain'), ...choices.others]);
    const shown = [...all].filter((corpus) => !!corpus).slice(0, MOST_CORPORA);
    const asked = {
      corpusIds: shown.map(({ id }) => id),
      modelKey: model === SCRATCH ? undefined : model.key,
    };
    advice = {
      ...(await callGpu('advise', asked, { signal })),
      names: shown.map(({ name }) => name),
    };
  }

  $effect(() => {
    if (open) untrack(() => advice ?? task.run(measure));
    return task.cancel;
  });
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
            {#each advice.names.keys() as index (index)}<th>{index + 1}</th>{/each}
            {#if advice.losses}<th>MLM loss</th>{/if}
          </tr>
        </thead>
        <tbody>
          {#each advice.names as name, row (row)}
            <tr>
              <th scope="row">{row + 1}. {name}</th>
              {#each advice.overlap[row] as share, column (column)}
                <td style:--share="{50 * share}%">{Math.round(100 * share)}%</td>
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
  .stack {
    margin-top: 0.75rem;
  }
  caption {
    text-align: left;
  }
  tbody th {
    font-weight: 400;
    overflow-wrap: anywhere;
  }
  td,
  th:not(:first-child) {
    padding-inline: 0.25rem;
    text-align: center;
  }
  td {
    background: color-mix(in srgb, var(--second) var(--share, 0%), var(--surface));
  }
</style>
