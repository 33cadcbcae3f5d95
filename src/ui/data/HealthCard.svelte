<script lang="ts">
  import { untrack } from 'svelte';
  import type { CorpusSummary, TokenHealth } from '../../recipe/corpus.ts';
  import { formatCount, formatPercent } from '../../recipe/format.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { Task } from '../task.svelte.ts';
  import Bars from './Bars.svelte';
  import { corpora } from './corpora.svelte.ts';
  import { callData } from './data-worker.ts';
  import TypeEditor from './TypeEditor.svelte';

  let { corpus, model }: { corpus: CorpusSummary; model?: { key: string; name: string } } =
    $props();
  const { id, health, options } = $derived(corpus);
  const checking = new Task();
  let tokens = $state.raw<TokenHealth>();
  let share = $state(0);
  const findings = $derived([...health.findings, ...(tokens?.findings ?? [])]);

  $effect(() => {
    const input = { id, model: model && { key: model.key, name: model.name } };
    untrack(() =>
      checking.run(async (signal) => {
        tokens = undefined;
        tokens = await callData('checkTokens', input, {
          signal,
          onEvent: (done) => (share = done),
        });
      }),
    );
    return checking.cancel;
  });
</script>

<section class="card" aria-label="Health">
  <h2>Health</h2>
  <div class="charts">
    {#if corpus.labelled}
      <Bars title="Entities by type" bars={health.types} coloured />
    {/if}
    <Bars
      title="Documents by length, in characters"
      bars={health.lengths.map(({ upTo, count }) => ({
        label: `up to ${formatCount(upTo)}`,
        count,
      }))}
    />
  </div>
  {#each findings as problem (problem.code)}<ProblemNotice {problem} tone="warning" />{/each}
  {#if checking.running}
    <Progress label="Tokenizing" done={share} total={1} oncancel={checking.cancel} />
  {:else if tokens}
    <p class="muted">
      {#if findings.length === 0}<b>Nothing to mend.</b>{/if}
      {formatCount(tokens.tokens)} tokens, {formatPercent(
        tokens.unknownTokens / (tokens.tokens || 1),
      )} of them [UNK], with the {tokens.tokenizer} tokenizer.
    </p>
  {/if}
  <ProblemNotice problem={checking.problem} />
  {#if !corpus.origin && (corpus.labelled || options.types)}
    <TypeEditor
      labels={health.types.map(({ label }) => label)}
      types={options.types ?? {}}
      onapply={(types) => corpora.readAgain(id, { ...options, types })}
    />
  {/if}
</section>

<style>
  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr));
    gap: 1rem 2.5rem;
  }
  b {
    color: var(--good);
  }
</style>
