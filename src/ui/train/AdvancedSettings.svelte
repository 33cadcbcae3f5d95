<script lang="ts">
  import type { Estimate } from '../../recipe/events.ts';
  import type { RunPlan } from '../../recipe/library.ts';
  import type { Objective } from '../../recipe/recipe.ts';
  import Field from '../components/Field.svelte';
  import { draft } from './draft.svelte.ts';
  import MaskingSettings from './MaskingSettings.svelte';
  import { RECIPE_DEFAULTS } from './plan.ts';
  import StageSettings from './StageSettings.svelte';

  interface Props {
    objectives: readonly Objective[];
    plan?: RunPlan;
    estimates?: Estimate[];
  }
  let { objectives, plan, estimates }: Props = $props();

  let open = $state(false);
  const masks = $derived(objectives.includes('mlm'));
  // Settings are remembered, so those that are folded away must not go unnoticed.
  const changed = $derived(
    [
      draft.seed,
      ...objectives.flatMap((each) => Object.values(draft.settings[each])),
      ...(masks ? Object.values(draft.masking) : []),
    ].filter((value) => value != null).length,
  );

  function reset(): void {
    Object.assign(draft, { settings: { mlm: {}, ner: {} }, masking: {}, seed: null });
  }
</script>

<details bind:open>
  <summary>
    Advanced settings {#if changed > 0}<span class="badge">{changed} changed</span>{/if}
  </summary>
  <div class="stack">
    <small>The defaults, in grey, suit most corpora. Changes are remembered.</small>
    {#if open && masks && plan}
      <MaskingSettings
        bind:value={draft.masking}
        corpusId={plan.corpusIds[0]}
        modelKey={plan.modelKey}
      />
    {/if}
    {#each objectives as objective (objective)}
      <StageSettings
        {objective}
        settled={estimates?.find(({ settings }) => settings.objective === objective)?.settings}
        bind:settings={draft.settings[objective]}
      />
    {/each}
    <div class="grid">
      <Field label="Seed" help="Fixes the split, the order, the masks and new weights.">
        <input type="number" placeholder={`${RECIPE_DEFAULTS.seed}`} bind:value={draft.seed} />
      </Field>
    </div>
    {#if changed > 0}<button class="next" onclick={reset}>Use the defaults</button>{/if}
  </div>
</details>
