<script lang="ts">
  import { untrack } from 'svelte';
  import { formatCount, formatPercent } from '../../recipe/format.ts';
  import type { StoredModel } from '../../recipe/library.ts';
  import type { BeforeAndAfter, Evaluation } from '../../recipe/review.ts';
  import ScoreTable from '../components/ScoreTable.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { callGpu } from '../gpu-worker.ts';
  import { link } from '../route.svelte.ts';
  import ChangeCard from './ChangeCard.svelte';
  import ConfusionTable from './ConfusionTable.svelte';
  import ErrorLists from './ErrorLists.svelte';
  import { entityModels, modelOfRun, modelsTrainedOn, runOf, trainedOn } from './lineage.ts';
  import { MeasuredTask } from './measured-task.svelte.ts';
  import ModelField from './ModelField.svelte';
  import ModelWork from './ModelWork.svelte';

  const SPLIT_NAMES = { test: 'Test documents', dev: 'Dev documents', whole: 'Documents' };

  let { runId }: { runId?: string } = $props();
  const task = new MeasuredTask();
  let model = $state.raw(untrack(() => modelOfRun(runId) ?? entityModels().at(0)));
  let result = $state.raw<Evaluation & { change?: BeforeAndAfter }>();
  const labelled = $derived(corpora.list.filter((corpus) => corpus.labelled));
  // These follow the model until the user chooses, but not each new listing of the library.
  let id = $derived(model && untrack(() => (trainedOn(model) ? '' : labelled.at(0)?.id)));
  let before = $derived(model && untrack(() => predecessor(model!)));

  /** For a model trained on a reviewed version, the last one trained on other labels. */
  function predecessor(later: StoredModel): StoredModel | undefined {
    const corpus = trainedOn(later);
    if (corpus?.origin?.by !== 'review') return undefined;
    return modelsTrainedOn(corpus).find(
      (other) => runOf(other)!.created < runOf(later)!.created && trainedOn(other) !== corpus,
    );
  }

  $effect(() => {
    result = undefined;
    if (!model || id === undefined) return;
    const input = { model, id, before };
    untrack(() => task.measure((call) => callGpu('evaluate', input, call))).then(
      (evaluation) => evaluation && (result = evaluation),
    );
    return task.cancel;
  });
</script>

{#if !model || id === undefined}
  <div class="card empty">
    <h2>Nothing to evaluate yet</h2>
    <p class="muted">It takes an entity model and a labelled corpus.</p>
    <a class="button primary" href={link('train')}>Go to training</a>
  </div>
{:else}
  <section class="card" aria-label="What is evaluated">
    <div class="grid">
      <ModelField label="Model" bind:model />
      <label class="field">
        Scored on
        <select bind:value={id}>
          {#if trainedOn(model)}<option value="">The text that its run held out</option>{/if}
          {#each labelled as corpus (corpus.id)}
            <option value={corpus.id}>All of {corpus.name}</option>
          {/each}
        </select>
      </label>
      <ModelField label="Compared with" none="No other model" bind:model={before} />
    </div>
    <ModelWork {task} label="Predicting" />
  </section>
{/if}

{#if result}
  {const { scores, unseen, change } = $derived(result)}
  {#if change}<ChangeCard {change} />{/if}
  <section class="card" aria-label="Scores">
    <dl class="figures">
      <div>
        <dt>Entity F1</dt>
        <dd>{formatPercent(scores.f1)}</dd>
      </div>
      {#if unseen}
        <div>
          <dt>F1 on entities unseen in training</dt>
          <dd>{unseen.support > 0 ? formatPercent(unseen.f1) : '–'}</dd>
        </div>
        <div>
          <dt>Unseen entities</dt>
          <dd>{formatCount(unseen.support)}</dd>
        </div>
      {/if}
      <div>
        <dt>{SPLIT_NAMES[result.split ?? 'whole']}</dt>
        <dd>{formatCount(result.documents)}</dd>
      </div>
    </dl>
    <div class="columns">
      <ScoreTable caption="By type" {scores} />
      <ConfusionTable {...result.confusion} />
    </div>
  </section>
  <ErrorLists errors={result.errors} />
  {#if model?.run}
    <a class="button primary next" href={link('review', `labels/${model.run}`)}>
      Next: review the labels
    </a>
  {/if}
{/if}
