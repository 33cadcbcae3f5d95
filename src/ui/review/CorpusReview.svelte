<!-- @component One corpus's review, from ranking its queue to retraining on the result. -->
<script lang="ts">
  import { onMount, untrack, type Snippet } from 'svelte';
  import type { CorpusSummary } from '../../recipe/corpus.ts';
  import { formatCount } from '../../recipe/format.ts';
  import type { StoredModel } from '../../recipe/library.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { modelChoice } from '../model/model-choice.svelte.ts';
  import { goTo, link } from '../route.svelte.ts';
  import { training } from '../training.svelte.ts';
  import { modelsTrainedOn, retrainingPlan, runOf } from './lineage.ts';
  import ModelField from './ModelField.svelte';
  import ModelWork from './ModelWork.svelte';
  import QueueList from './QueueList.svelte';
  import { ReviewSession } from './review-session.svelte.ts';
  import SecondOpinion from './SecondOpinion.svelte';
  import SpanEditor from './SpanEditor.svelte';

  interface Props {
    corpus: CorpusSummary;
    /** Ranks the queue at once, unless it has already. */
    asked?: StoredModel;
    /** The field that chooses the corpus. */
    children: Snippet;
  }
  let { corpus, asked, children }: Props = $props();

  const session = untrack(() => new ReviewSession(corpus));
  const { opening, ranking, versioning } = session;
  let model = $state.raw(untrack(() => asked ?? modelsTrainedOn(corpus).at(0)));
  let saved = $state.raw<CorpusSummary>();
  const own = $derived(modelsTrainedOn(corpus));
  const run = $derived(runOf(own.find(({ key }) => key === model?.key) ?? own.at(0)));

  onMount(() => {
    let shown = true;
    void session.open().then(() => {
      if (shown && asked && session.opened?.rankedBy?.key !== asked.key) void session.rank(asked);
    });
    return () => {
      shown = false;
      ranking.cancel();
    };
  });

  async function train(): Promise<void> {
    const version = await session.saveVersion();
    if (!version) return;
    if (run) await training.start(retrainingPlan(run, version));
    else goTo(modelChoice.model ? 'train' : 'model');
  }
</script>

<svelte:window onbeforeunload={(event) => session.unsaved.size > 0 && event.preventDefault()} />

<section class="card" aria-label="Order of the queue">
  <div class="fields">
    {@render children()}
    <ModelField label="Model that ranks it" bind:model />
    <button
      class={{ primary: model && session.opened && session.opened.rankedBy?.key !== model.key }}
      disabled={!model || ranking.running}
      onclick={() => model && session.rank(model)}
    >
      Rank
    </button>
  </div>
  <ModelWork task={ranking} label="Ranking the documents" />
  {#if session.opened && !ranking.running}
    {const { rankedBy } = $derived(session.opened)}
    <small>
      {#if rankedBy && corpus.labelled}
        The likeliest wrong labels come first, as judged by {rankedBy.name}.
      {:else if rankedBy}
        The least certain documents come first, with the entities that {rankedBy.name} finds in them.
      {:else if corpus.labelled}
        In the file's order. A model trained on this corpus can put the likeliest wrong labels
        first.
      {:else}
        In the file's order. Label a few dozen and train: that model can put the least certain
        first.
      {/if}
    </small>
  {/if}
</section>

<ProblemNotice problem={opening.problem} />
{#if opening.running}
  <Progress label="Opening the corpus" />
{:else if session.opened && !ranking.running}
  {const { editor, items, total } = $derived(session.opened)}
  <SpanEditor {editor} types={session.types} ontype={(type) => session.addTypes([type])} />
  {#if !editor.item && items.length < total}
    <button class="primary next" onclick={() => session.open()}>Load the next documents</button>
  {/if}
  <SecondOpinion {editor} types={session.types} />
  <QueueList {editor} />
  <div class="card action-bar">
    <ProblemNotice problem={session.saveProblem ?? versioning.problem} />
    <div class="row spread">
      <p role="status">
        <b>{formatCount(editor.reviewed)} of {formatCount(total)} reviewed.</b>
        <small>
          {#if session.saveProblem}
            Your latest edits are not saved.
          {:else if saved}
            New version: <a href={link('data')}>{saved.name}</a>
          {:else}
            Edits are saved as you make them.
          {/if}
        </small>
      </p>
      <fieldset class="row" disabled={editor.reviewed === 0 || versioning.running}>
        <button onclick={async () => (saved = await session.saveVersion())}>Make a version</button>
        <button class="primary" disabled={training.task.running} onclick={train}>
          {run ? 'Retrain' : 'Train'}
        </button>
      </fieldset>
    </div>
  </div>
{/if}
