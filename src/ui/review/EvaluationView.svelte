<script lang="ts">
  import { untrack } from 'svelte';
  import { formatCount, formatPercent } from '../../recipe/format.ts';
  import type { StoredModel } from '../../recipe/library.ts';
  import { Answer } from '../answer.svelte.ts';
  import Empty from '../components/Empty.svelte';
  import Field from '../components/Field.svelte';
  import Figures from '../components/Figures.svelte';
  import ScoreTable from '../components/ScoreTable.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { callGpu } from '../gpu-worker.ts';
  import { link } from '../route.svelte.ts';
  import ChangeCard from './ChangeCard.svelte';
  import ConfusionTable from './ConfusionTable.svelte';
  import ErrorLists from './ErrorLists.svelte';
  import { entityModels, modelAt, modelsTrainedOn, runOf, trainedOn } from './lineage.ts';
  import ModelField from './ModelField.svelte';
  import ModelWork from './ModelWork.svelte';

  const SPLIT_NAMES = { test: 'Test documents', dev: 'Dev documents', whole: 'Documents' };

  let { address }: { address?: string } = $props();

  let model = $state.raw(untrack(() => modelAt(address) ?? entityModels().at(0)));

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

  const task = new Answer(
    () => (model && id !== undefined ? { model, id, before } : undefined),
    (asked, call) => callGpu('evaluate', asked, call),
  );
  const result = $derived(task.value);
</script>

{#if !model || id === undefined}
  <Empty title="Nothing to evaluate yet" action="Go to training" href={link('train')}>
    It takes an entity model and a labelled corpus.
  </Empty>
{:else}
  <section class="card" aria-label="What is evaluated">
    <div class="grid">
      <ModelField label="Model" bind:model />
      <Field label="Scored on">
        <select bind:value={id}>
          {#if trainedOn(model)}<option value="">The text that its run held out</option>{/if}
          {#each labelled as corpus (corpus.id)}
            <option value={corpus.id}>All of {corpus.name}</option>
          {/each}
        </select>
      </Field>
      <ModelField label="Compared with" none="No other model" bind:model={before} />
    </div>
    <ModelWork {task} label="Predicting" />
  </section>
{/if}

{#if result}
  {const { scores, unseen, change } = $derived(result)}
  {#if change}<ChangeCard {change} />{/if}
  <section class="card" aria-label="Scores">
    <Figures
      figures={[
        ['Entity F1', formatPercent(scores.f1)],
        unseen && [
          'F1 on entities unseen in training',
          unseen.support > 0 ? formatPercent(unseen.f1) : undefined,
        ],
        unseen && ['Unseen entities', formatCount(unseen.support)],
        [SPLIT_NAMES[result.split ?? 'whole'], formatCount(result.documents)],
      ]}
    />
    <div class="columns">
      <ScoreTable caption="By type" {scores} />
      <ConfusionTable {...result.confusion} />
    </div>
  </section>
  <ErrorLists errors={result.errors} />
  {#if model?.run}
    <div class="card action-bar">
      <div class="row spread">
        <p>Some of these errors may be wrong labels.</p>
        <div class="row">
          <a class={['button', { primary: !change }]} href={link('review', `labels/${model.run}`)}>
            Review the labels
          </a>
          <a class={['button', { primary: change }]} href={link('download', model.run)}>
            Next: download
          </a>
        </div>
      </div>
    </div>
  {/if}
{/if}
