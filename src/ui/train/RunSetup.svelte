<script lang="ts" module>
  import { remembered } from '../remembered.svelte.ts';

  const GOALS = [
    {
      name: 'Find entities',
      about: 'NER. Learns your entity types from the labelled corpus.',
      objectives: ['ner'],
    },
    {
      name: 'Adapt, then find entities',
      about: 'MLM, then NER. Slower; can help when the text is unusual.',
      objectives: ['mlm', 'ner'],
    },
    {
      name: 'Adapt only',
      about: 'MLM. Learns the language of your text, and needs no labels.',
      objectives: ['mlm'],
    },
  ] as const;

  const draft = remembered('tagsmith-run', {
    goal: 0,
    rawCorpusId: '',
    settings: { mlm: {} as Settings, ner: {} as Settings },
    seed: null as number | null,
  });
</script>

<script lang="ts">
  import type { Estimate } from '../../recipe/events.ts';
  import type { RunPlan } from '../../recipe/library.ts';
  import { toProblem, type Problem } from '../../recipe/problem.ts';
  import { deviceName } from '../../recipe/wording.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { library } from '../library.svelte.ts';
  import { modelChoice, modelName } from '../model/model-choice.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { makePlan, RECIPE_DEFAULTS, type Settings } from './plan.ts';
  import RunEstimate from './RunEstimate.svelte';
  import StageSettings from './StageSettings.svelte';
  import { training } from '../training.svelte.ts';

  let estimates = $state.raw<Estimate[]>();
  const corpus = $derived(corpora.selected);
  const model = $derived(modelChoice.model);
  const unlabelledGoal = GOALS.length - 1;
  const goal = $derived(corpus?.labelled ? draft.goal : unlabelledGoal);
  const objectives = $derived(GOALS[goal].objectives);
  const otherCorpora = $derived(corpora.list.filter(({ id }) => id !== corpus?.id));
  const rawCorpus = $derived(
    objectives.length > 1 ? otherCorpora.find(({ id }) => id === draft.rawCorpusId) : undefined,
  );
  // Settings are remembered, so those that are folded away must not go unnoticed.
  const changed = $derived(
    [draft.seed, ...objectives.flatMap((each) => Object.values(draft.settings[each]))].filter(
      (value) => value != null,
    ).length,
  );

  const { plan, problem } = $derived.by((): { plan?: RunPlan; problem?: Problem } => {
    if (!corpus || !model) return {};
    const stages = objectives.map((objective) => ({
      objective,
      corpus: (objective === 'mlm' && rawCorpus) || corpus,
      settings: draft.settings[objective],
    }));
    try {
      return { plan: makePlan(model, stages, draft.seed ?? undefined) };
    } catch (error) {
      return { problem: toProblem(error) };
    }
  });

  function resetSettings(): void {
    Object.assign(draft, { settings: { mlm: {}, ner: {} }, seed: null });
  }
</script>

{#if !corpus || !model}
  <div class="card empty">
    <h2>{corpus ? 'No model' : 'No corpus'} chosen yet</h2>
    <p class="muted">A run needs a corpus to learn from and a model to start from.</p>
    <a class="button primary" href={link(corpus ? 'model' : 'data')}>
      {corpus ? 'Choose a model' : 'Add a corpus'}
    </a>
  </div>
{:else}
  <section class="card" aria-label="New run">
    <p>
      Train on <a href={link('data')}>{corpus.name}</a>, starting from
      <a href={link('model')}>{modelName(model)}</a>.
      {#if library.engine}<span class="muted">On {deviceName(library.engine.device)}.</span>{/if}
    </p>
    <div class="grid" role="radiogroup" aria-label="What to train">
      {#each GOALS as { name, about }, index (name)}
        {const disabled = $derived(!corpus.labelled && index !== unlabelledGoal)}
        <label class="choice">
          <input
            type="radio"
            name="goal"
            checked={index === goal}
            onchange={() => (draft.goal = index)}
            {disabled}
          />
          <span>
            <b>{name}</b> <small>{disabled ? 'Needs a corpus with labels.' : about}</small>
          </span>
        </label>
      {/each}
    </div>
    {#if !corpus.labelled && otherCorpora.some(({ labelled }) => labelled)}
      <small>
        To adapt on this text and then find entities, <a href={link('data')}>
          choose the labelled corpus
        </a>. This one is then offered as the text to adapt on.
      </small>
    {:else if objectives.length > 1}
      <label class="field">
        Text to adapt on
        <select bind:value={() => rawCorpus?.id ?? '', (id) => (draft.rawCorpusId = id)}>
          <option value="">The training split of {corpus.name}</option>
          {#each otherCorpora as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
        <small>Raw text that you add on the data screen can be chosen here.</small>
      </label>
    {/if}
    <details>
      <summary>
        Advanced settings {#if changed > 0}<span class="badge">{changed} changed</span>{/if}
      </summary>
      <div class="stack">
        {#each objectives as objective, index (objective)}
          <StageSettings
            {objective}
            settled={estimates?.[index]?.settings}
            bind:settings={draft.settings[objective]}
          />
        {/each}
        <div class="grid">
          <label class="field">
            Seed
            <input type="number" placeholder={`${RECIPE_DEFAULTS.seed}`} bind:value={draft.seed} />
            <small>Fixes the split, the order, the masks and new weights.</small>
          </label>
        </div>
        {#if changed > 0}<button class="next" onclick={resetSettings}>Use the defaults</button>{/if}
      </div>
    </details>
    <div class="row spread start">
      {#if training.task.running}
        <p>Another run is training. <a href={link('train', training.runId)}>Watch it.</a></p>
      {:else if plan}
        <RunEstimate {plan} bind:estimates />
      {:else}
        <ProblemNotice {problem} />
      {/if}
      <button
        class="primary"
        disabled={!plan || training.task.running}
        onclick={() => plan && training.start(plan)}
      >
        Start training
      </button>
    </div>
  </section>
{/if}

<style>
  details .stack {
    margin-top: 1rem;
  }
  .start {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
</style>
