<script lang="ts" module>
  import type { Adaptation } from '../../recipe/adaptation.ts';
  import { remembered } from '../remembered.svelte.ts';

  const picks = remembered('tagsmith-comparison', {
    adaptations: ['none', 'tapt'] as Adaptation[],
    seeds: 3,
  });
</script>

<script lang="ts">
  import { ADAPTATION_NAMES, adaptationWording } from '../../recipe/adaptation.ts';
  import type { ComparisonDraft } from '../../recipe/comparison.ts';
  import { toProblem, type Problem } from '../../recipe/problem.ts';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import { library } from '../library.svelte.ts';
  import { modelChoice, modelName, SCRATCH } from '../model/model-choice.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import AdaptationFields from '../train/AdaptationFields.svelte';
  import AdvancedSettings from '../train/AdvancedSettings.svelte';
  import { adaptedPlan, isPossible } from '../train/draft.svelte.ts';
  import { training } from '../training.svelte.ts';
  import { comparing } from './comparing.svelte.ts';
  import ComparisonEstimate from './ComparisonEstimate.svelte';

  const SEED_COUNTS = [1, 2, 3, 5, 10];
  type Model = NonNullable<typeof modelChoice.model>;
  const keyOf = (model: Model): string => (model === SCRATCH ? model : model.key);

  const starting = new Task();
  let modelKeys = $state([keyOf(modelChoice.model ?? SCRATCH)]);
  const corpus = $derived(corpora.selected);
  const busy = $derived(training.task.running || comparing.queue.running);
  // Runs' models would crowd the list, so only the one chosen on the model screen is offered.
  const offered: Model[] = $derived([
    ...library.models.filter(
      (model) => ['hub', 'dropped'].includes(model.origin) || model === modelChoice.model,
    ),
    SCRATCH,
  ]);
  const models = $derived(offered.filter((model) => modelKeys.includes(keyOf(model))));
  const adaptations = $derived(
    ADAPTATION_NAMES.filter((name) => picks.adaptations.includes(name) && isPossible(name)),
  );
  const adapts = $derived(adaptations.some((name) => name !== 'none'));

  type Drafted = { entries: ComparisonDraft['entries']; problem?: Problem };
  const { entries, problem } = $derived.by((): Drafted => {
    try {
      const entries = models.flatMap((model) =>
        adaptations.map((adaptation) => ({
          name:
            adaptationWording[adaptation].name +
            (models.length > 1 ? ` · ${modelName(model)}` : ''),
          plan: adaptedPlan(model, corpus!, adaptation),
        })),
      );
      return { entries };
    } catch (error) {
      return { entries: [], problem: toProblem(error) };
    }
  });

  const start = (): unknown =>
    starting.run(() => comparing.start({ name: corpus!.name, entries, seeds: picks.seeds }));
</script>

{#if !corpus?.labelled}
  <div class="card empty">
    <h2>No labelled corpus chosen</h2>
    <p class="muted">Recipes are compared by their F1 on the test split of one labelled corpus.</p>
    <a class="button primary" href={link('data')}>Choose a corpus</a>
  </div>
{:else}
  <section class="card" aria-label="New comparison">
    <p>
      Every recipe is trained on every model, and tested on the same part of
      <a href={link('data')}>{corpus.name}</a>.
    </p>
    <h2>Recipes</h2>
    <div class="grid" role="group" aria-label="Recipes">
      {#each ADAPTATION_NAMES as value (value)}
        {const { name, about } = adaptationWording[value]}
        <label class="choice">
          <input
            type="checkbox"
            {value}
            bind:group={picks.adaptations}
            disabled={!isPossible(value)}
          />
          <span><b>{name}</b> <small>{about}</small></span>
        </label>
      {/each}
    </div>
    <AdaptationFields {adaptations}>
      <label class="field">
        Seeds
        <select bind:value={picks.seeds}>
          {#each SEED_COUNTS as count (count)}<option value={count}>{count}</option>{/each}
        </select>
        <small>NER is trained this often. Each adaptation runs only once.</small>
      </label>
    </AdaptationFields>
    <div class="row spread">
      <h2>Models</h2>
      <a href={link('model')}>Get another model</a>
    </div>
    <div class="grid" role="group" aria-label="Models">
      {#each offered as model (keyOf(model))}
        <label class="choice">
          <input type="checkbox" value={keyOf(model)} bind:group={modelKeys} />
          <span><b>{model === SCRATCH ? 'From scratch' : modelName(model)}</b></span>
        </label>
      {/each}
    </div>
    <AdvancedSettings objectives={adapts ? ['mlm', 'ner'] : ['ner']} plan={entries.at(-1)?.plan} />
    <ProblemNotice problem={problem ?? starting.problem} />
    <div class="row spread">
      {#if busy}
        <p>Another run is training. <a href={link('train', training.runId)}>Watch it.</a></p>
      {:else if entries.length > 1}
        <ComparisonEstimate plans={entries.map(({ plan }) => plan)} seeds={picks.seeds} />
      {:else}
        <p class="muted">Choose at least two recipes, or two models.</p>
      {/if}
      <button
        class="primary"
        disabled={busy || starting.running || entries.length < 2}
        onclick={start}
      >
        Start the comparison
      </button>
    </div>
  </section>
{/if}
