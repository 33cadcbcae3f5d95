<script lang="ts">
  import type { CorpusSummary } from '../../recipe/corpus.ts';
  import { formatCount, formatPercent } from '../../recipe/format.ts';
  import { Answer } from '../answer.svelte.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Work from '../components/Work.svelte';
  import Bars from './Bars.svelte';
  import { corpora } from './corpora.svelte.ts';
  import { callData } from './data-worker.ts';
  import TypeEditor from './TypeEditor.svelte';

  let { corpus, model }: { corpus: CorpusSummary; model?: { key: string; name: string } } =
    $props();
  const { id, health, options } = $derived(corpus);
  const checking = new Answer(
    () => ({ id, model: model && { key: model.key, name: model.name } }),
    (asked, call) => callData('checkTokens', asked, call),
  );
  const tokens = $derived(checking.value);
  const findings = $derived([...health.findings, ...(tokens?.findings ?? [])]);
</script>

<section class="card" aria-label="Health">
  <h2>Health</h2>
  <div class="columns">
    {#if corpus.labelled}
      <Bars title="Entities by type" bars={health.types} coloured />
    {/if}
    <Bars
      title="Documents by length, in characters"
      bars={health.lengths.map(({ upTo, count }) => ({
        label: `≤ ${formatCount(upTo)}`,
        count,
      }))}
    />
  </div>
  {#each findings as problem (problem.code)}<ProblemNotice {problem} tone="warning" />{/each}
  <Work task={checking} label="Tokenizing" />
  {#if tokens}
    {const count = $derived(formatCount(tokens.tokens))}
    {const unknown = $derived(formatPercent(tokens.unknownTokens / (tokens.tokens || 1)))}
    <p class="muted">
      {#if findings.length === 0}<b>Nothing to mend.</b>{/if}
      {#if model}
        {count} tokens, {unknown} of them [UNK], with the {tokens.tokenizer} tokenizer.
      {:else}
        {count} tokens, {unknown} of them [UNK], with the scratch tokenizer.
      {/if}
    </p>
  {/if}
  {#if !corpus.origin && (corpus.labelled || options.types)}
    <TypeEditor
      labels={health.types.map(({ label }) => label)}
      types={options.types ?? {}}
      onapply={(types) => corpora.readAgain(id, { ...options, types })}
    />
  {/if}
</section>

<style>
  b {
    color: var(--good);
  }
</style>
