<script lang="ts" module>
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
</script>

<script lang="ts">
  import { ADAPTATION_NAMES, adaptationWording } from '../../recipe/adaptation.ts';
  import type { Estimate } from '../../recipe/events.ts';
  import type { RunPlan } from '../../recipe/library.ts';
  import { toProblem, type Problem } from '../../recipe/problem.ts';
  import { deviceName } from '../../recipe/wording.ts';
  import Empty from '../components/Empty.svelte';
  import Field from '../components/Field.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { library } from '../library.svelte.ts';
  import { modelChoice, modelName } from '../model/model-choice.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { saveFile } from '../save-file.ts';
  import AdaptationFields from './AdaptationFields.svelte';
  import AdvancedSettings from './AdvancedSettings.svelte';
  import AdviceCard from './AdviceCard.svelte';
  import { adaptedPlan, adaptOnlyPlan, choices, draft, isPossible } from './draft.svelte.ts';
  import RunEstimate from './RunEstimate.svelte';
  import { training } from '../training.svelte.ts';

  let estimates = $state.raw<Estimate[]>();
  const corpus = $derived(corpora.selected);
  const model = $derived(modelChoice.model);
  const unlabelledGoal = GOALS.length - 1;
  const goal = $derived(corpus?.labelled ? draft.goal : unlabelledGoal);
  const objectives = $derived(GOALS[goal].objectives);
  const adapts = $derived(objectives.length > 1);

  const { plan, problem } = $derived.by((): { plan?: RunPlan; problem?: Problem } => {
    if (!corpus || !model) return {};
    try {
      if (goal === unlabelledGoal) return { plan: adaptOnlyPlan(model, corpus) };
      return { plan: adaptedPlan(model, corpus, adapts ? choices.adaptation : 'none') };
    } catch (error) {
      return { problem: toProblem(error) };
    }
  });

  const labelled = $derived(choices.others.find((other) => other.labelled));

  function adaptForLabelled(): void {
    Object.assign(draft, { goal: 1, adaptation: 'dapt', texts: { domain: corpus!.id } });
    corpora.select(labelled!.id);
  }

  const saveRecipe = (): void =>
    saveFile('recipe.json', new Blob([JSON.stringify(plan?.recipe, null, 2)]));
</script>

{#if !corpus}
  <Empty title="No corpus yet" action="Add a corpus" href={link('data')}>
    A run needs a corpus to learn from and a model to start from.
  </Empty>
{:else if !model}
  <Empty title="No model chosen yet" action="Choose a model" href={link('model')}>
    A run needs a corpus to learn from and a model to start from.
  </Empty>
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
    {#if !corpus.labelled && labelled}
      <div class="banner">
        <p>This text has no labels, but <b>{labelled.name}</b> has.</p>
        <button onclick={adaptForLabelled}>Adapt on this, then learn those labels</button>
      </div>
    {:else if adapts}
      <AdaptationFields adaptations={[choices.adaptation]}>
        <Field label="How to adapt" help={adaptationWording[choices.adaptation].about}>
          <select bind:value={choices.adaptation}>
            {#each ADAPTATION_NAMES.slice(1) as name (name)}
              <option value={name} disabled={!isPossible(name)}>
                {adaptationWording[name].name}
              </option>
            {/each}
          </select>
        </Field>
      </AdaptationFields>
      <small>
        Adapting does not always help. <a href={link('compare')}>Measure it on your data</a>.
      </small>
      <AdviceCard {model} />
    {/if}
    <AdvancedSettings {objectives} {plan} {estimates} />
    <div class="row spread closing">
      {#if plan}
        <RunEstimate plans={[plan]} bind:estimates />
      {:else}
        <ProblemNotice {problem} />
      {/if}
      <div class="row">
        <button
          disabled={!plan}
          onclick={saveRecipe}
          title="For tagsmith run, beside the corpus's files"
        >
          Save recipe
        </button>
        <button
          class="primary"
          disabled={!plan || training.task.running}
          onclick={() => plan && training.start(plan)}
        >
          Start training
        </button>
      </div>
    </div>
  </section>
{/if}
