<script lang="ts" module>
  import type { Adaptation } from '../../recipe/adaptation.ts';
  import { remembered } from '../remembered.svelte.ts';

  const picks = remembered('tagsmith-comparison', {
    adaptations: null as Adaptation[] | null,
    seeds: 3,
  });
</script>

<script lang="ts">
  import { ADAPTATION_NAMES, adaptationWording } from '../../recipe/adaptation.ts';
  import type { ComparisonDraft } from '../../recipe/comparison.ts';
  import { toProblem, type Problem } from '../../recipe/problem.ts';
  import Empty from '../components/Empty.svelte';
  import Field from '../components/Field.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import CorpusField from '../data/CorpusField.svelte';
  import { library } from '../library.svelte.ts';
  import { modelChoice, modelName, SCRATCH } from '../model/model-choice.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import AdaptationFields from '../train/AdaptationFields.svelte';
  import AdvancedSettings from '../train/AdvancedSettings.svelte';
  import { adaptedPlan, choices, isPossible } from '../train/draft.svelte.ts';
  import RunEstimate from '../train/RunEstimate.svelte';
  import { training } from '../training.svelte.ts';
  import { comparing } from './comparing.svelte.ts';

  const SEED_COUNTS = [1, 2, 3, 5, 10];
  type Model = NonNullable<typeof modelChoice.model>;
  const keyOf = (model: Model): string => (model === SCRATCH ? model : model.key);

  const starting = new Task();
  let modelKeys = $state([keyOf(modelChoice.model ?? SCRATCH)]);
  const corpus = $derived(corpora.selected);
  const labelled = $derived(corpora.list.filter((each) => each.labelled));
  const busy = $derived(training.task.running || comparing.queue.running);
  // Runs' models would crowd the list, so only the one chosen on the model screen is offered.
  const offered: Model[] = $derived([
    ...library.models.filter(
      (model) => ['hub', 'dropped'].includes(model.origin) || model === modelChoice.model,
    ),
    SCRATCH,
  ]);
  const models = $derived(offered.filter((model) => modelKeys.includes(keyOf(model))));
  const hasRawText = $derived(choices.others.some((other) => !other.labelled));
  const wanted = $derived(picks.adaptations ?? ['none', 'tapt', ...(hasRawText ? ['dapt'] : [])]);
  const adaptations = $derived(
    ADAPTATION_NAMES.filter((name) => wanted.includes(name) && isPossible(name)),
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

  // Raw text that was added last is the text to adapt on, not the one to be tested on.
  $effect.pre(() => {
    if (!corpus?.labelled && labelled.length > 0) corpora.select(labelled[0].id);
  });

  const start = (): unknown =>
    starting.run(() => comparing.start({ name: corpus!.name, entries, seeds: picks.seeds }));
</script>

{#if !corpus?.labelled}
  <Empty title="No labelled corpus yet" action="Add a corpus" href={link('data')}>
    Recipes are compared by their F1 on the test split of one labelled corpus.
  </Empty>
{:else}
  <section class="card" aria-label="New comparison">
    <div class="grid">
      <CorpusField
        label="Labelled corpus"
        help="Every recipe is tested on the same part of it."
        among={labelled}
        id={corpus.id}
        onchoose={(id) => corpora.select(id)}
      />
    </div>
    <h2>Recipes</h2>
    <div class="grid" role="group" aria-label="Recipes">
      {#each ADAPTATION_NAMES as value (value)}
        {const { name, about } = adaptationWording[value]}
        <label class="choice">
          <input
            type="checkbox"
            bind:checked={
              () => adaptations.includes(value),
              (on) =>
                (picks.adaptations = on
                  ? [...adaptations, value]
                  : adaptations.filter((name) => name !== value))
            }
            disabled={!isPossible(value)}
          />
          <span><b>{name}</b> <small>{about}</small></span>
        </label>
      {/each}
    </div>
    <AdaptationFields {adaptations}>
      <Field label="Seeds" help="NER is trained this often. Each adaptation runs only once.">
        <select bind:value={picks.seeds}>
          {#each SEED_COUNTS as count (count)}<option value={count}>{count}</option>{/each}
        </select>
      </Field>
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
    {#if models.every((model) => model === SCRATCH)}
      <small>
        A tiny model from scratch says little about a pretrained one. Get the model that you mean to
        use.
      </small>
    {/if}
    <AdvancedSettings objectives={adapts ? ['mlm', 'ner'] : ['ner']} plan={entries.at(-1)?.plan} />
    <ProblemNotice problem={problem ?? starting.problem} />
    <div class="row spread closing">
      {#if entries.length > 1}
        <RunEstimate plans={entries.map(({ plan }) => plan)} seeds={picks.seeds} />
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
