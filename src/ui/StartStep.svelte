<script lang="ts">
  import { formatCount } from '../recipe/format.ts';
  import { refuse } from '../recipe/problem.ts';
  import ProblemNotice from './components/ProblemNotice.svelte';
  import { corpora } from './data/corpora.svelte.ts';
  import DataStep from './data/DataStep.svelte';
  import { modelChoice, SCRATCH } from './model/model-choice.svelte.ts';
  import { link } from './route.svelte.ts';
  import { Task } from './task.svelte.ts';
  import { makePlan } from './train/plan.ts';
  import { training } from './training.svelte.ts';

  const SAMPLES = {
    'english.jsonl': 'Run the English sample',
    'chinese.jsonl': 'Run the Chinese sample',
  };
  /** Shorter than a default run, so that even a computer with no GPU is soon done. */
  const SAMPLE_STAGES = [
    { objective: 'mlm', settings: { epochs: 3 } },
    { objective: 'ner', settings: { epochs: 10, batchSize: 8 } },
  ] as const;
  const task = new Task();

  async function runSample(file: string): Promise<void> {
    const response = await fetch(`./samples/${file}`).catch(() => undefined);
    if (!response?.ok) refuse({ code: 'sample-missing' });
    const name = `sample-${file}`;
    const corpus =
      corpora.list.find((stored) => stored.name === name) ??
      (await corpora.importFiles([{ name, blob: await response.blob() }]));
    if (!corpus) return;
    const stages = SAMPLE_STAGES.map((stage) => ({ ...stage, corpus }));
    void training.start(makePlan(SCRATCH, stages));
  }
</script>

<DataStep model={modelChoice.model === SCRATCH ? undefined : modelChoice.model} />

<div class="columns">
  <section class="card" aria-label="Samples">
    <hgroup>
      <h2>No corpus at hand?</h2>
      <p class="muted">
        Train a tiny model on model-written, model-labelled sentences. No model is downloaded.
      </p>
    </hgroup>
    <div class="row">
      {#each Object.entries(SAMPLES) as [file, name] (file)}
        <button
          disabled={task.running || training.task.running}
          onclick={() => task.run(() => runSample(file))}
        >
          {name}
        </button>
      {/each}
    </div>
    <ProblemNotice problem={task.problem} />
  </section>
  <section class="card" aria-label="Prediction">
    <hgroup>
      <h2>Have a trained model?</h2>
      <p class="muted">Drop in its zip or folder, and find the entities in a whole file of text.</p>
    </hgroup>
    <div class="row"><a class="button" href={link('review', 'find')}>Predict on a file</a></div>
  </section>
</div>

{#if corpora.selected}
  <div class="card action-bar">
    <div class="row spread">
      <div>
        <p>Train on <b>{corpora.selected.name}</b></p>
        {#if corpora.selected.problemCount > 0}<small class="warning">
            Problems in reading it: {formatCount(corpora.selected.problemCount)}
          </small>{/if}
      </div>
      <div class="row">
        <a class="button" href={link('review')}>
          {corpora.selected.labelled ? 'Check these labels' : 'Label this text'}
        </a>
        <a class="button primary" href={link('model')}>Next: choose a model</a>
      </div>
    </div>
  </div>
{/if}

<style>
  .warning {
    color: var(--warning);
  }
  hgroup {
    flex: 1;
  }
</style>
