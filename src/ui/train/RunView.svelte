<script lang="ts">
  import type { Problem } from '../../recipe/problem.ts';
  import Empty from '../components/Empty.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { library } from '../library.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { activityNames, deviceName, objectiveNames, statusNames } from '../../recipe/wording.ts';
  import FullDiskOffer from './FullDiskOffer.svelte';
  import StageCard from './StageCard.svelte';
  import { training } from '../training.svelte.ts';

  let { id }: { id: string } = $props();

  /** Notices that account for what was done, and ask nothing of the user. */
  const ROUTINE: Problem['code'][] = [
    'head-new',
    'head-kept',
    'weights-unused',
    'lower-casing',
    'warming-mlm-head',
    'held-out-of-mlm',
    'held-out-cut',
    'texts-selected',
    'stage-reused',
  ];

  const run = $derived(library.runs.find((run) => run.id === id));
  const models = $derived(run ? library.modelsOf(run) : []);
  const here = $derived(training.isTraining(id) && run?.status !== 'finished');
  const stage = $derived(run?.stages.at(run.stage));
  const doing = $derived.by(() => {
    if (here && training.stopping) return 'Pausing and saving';
    if (run?.activity) return activityNames[run.activity.activity];
    if (!run || !stage) return 'Starting';
    const { stages } = run.recipe;
    const name = objectiveNames[stages[run.stage].objective];
    return `Stage ${run.stage + 1} of ${stages.length}: ${name}`;
  });
</script>

{#if run}
  <section class="card" aria-label="Run">
    <div class="row spread">
      <div>
        <h2>{run.name} <span class="badge" role="status">{statusNames[run.status]}</span></h2>
        {#if run.device}<small>On {deviceName(run.device)}</small>{/if}
      </div>
      <div class="row">
        {#if here}
          <button onclick={training.stop} disabled={training.stopping}>Pause</button>
        {:else if run.status !== 'running'}
          <a class="button" href={link('train')}>New run</a>
          {#if models.length > 0}
            <a class={['button', { primary: run.status === 'finished' }]} href={link('try', id)}>
              Try the model
            </a>
          {/if}
          {#if run.status !== 'finished'}
            <button
              class="primary"
              disabled={training.task.running}
              onclick={() => training.continue(id)}
            >
              Resume
            </button>
          {/if}
        {/if}
      </div>
    </div>
    {#if here || run.status === 'running'}
      <Progress
        label={here ? doing : `${doing} (in another tab)`}
        done={stage?.losses.length || run.activity?.done}
        total={stage?.losses.length ? stage.steps : run.activity?.total}
      />
    {:else if run.status !== 'finished'}
      <p class="muted">This run did not reach its end. It resumes from its last checkpoint.</p>
    {/if}
    {#each run.notices as problem, index (index)}
      <ProblemNotice {problem} tone={ROUTINE.includes(problem.code) ? 'note' : 'warning'} />
    {/each}
    {#if training.runId === id && training.recoveries > 0 && !training.task.problem}
      <ProblemNotice problem={{ code: 'recovered' }} tone="warning" />
    {/if}
    {#if here && run.notices.some(({ code }) => code === 'checkpoint-skipped')}
      <FullDiskOffer {id} />
    {/if}
    {#if !here && run.status !== 'running' && models.some(({ objective }) => objective === 'ner')}
      <div class="row spread closing">
        <p class="muted">To do better, see where it goes wrong.</p>
        <div class="row">
          <a class="button" href={link('review', `errors/${id}`)}>Errors and comparison</a>
          <a class="button" href={link('review', `labels/${id}`)}>Review the labels</a>
        </div>
      </div>
    {/if}
  </section>
{:else if here}
  <div class="card"><Progress label={doing} oncancel={training.stop} /></div>
{:else}
  <Empty title="There is no such run" action="New run" href={link('train')}>
    It has been deleted, or was made in another browser.
  </Empty>
{/if}

{#if training.runId === id}
  <ProblemNotice problem={training.task.problem} />
{/if}

<!-- The stage that is training comes first. -->
{#if run}
  {#each [...run.stages.entries()].reverse() as [index, stage] (index)}
    {const done = $derived(index < run.stages.length - 1 || run.status === 'finished')}
    <StageCard objective={run.recipe.stages[index].objective} {stage} {done} />
  {/each}
{/if}
