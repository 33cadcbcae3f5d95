<script lang="ts">
  import type { Objective, Setting, Stage } from '../../recipe/recipe.ts';
  import { objectiveNames } from '../../recipe/wording.ts';
  import { RECIPE_DEFAULTS, type Settings } from './plan.ts';

  interface Props {
    objective: Objective;
    settings: Settings;
    /** What the run would use, once that is known. */
    settled?: Stage;
  }
  let { objective, settings = $bindable(), settled = RECIPE_DEFAULTS.stages[0] }: Props = $props();

  const FIELDS: Record<Setting, [name: string, help: string]> = {
    epochs: ['Epochs', 'Passes over the training text.'],
    maxSteps: ['Steps', 'Train for this many batches, whatever the epochs.'],
    minutes: ['Time budget', 'Train for this many minutes, whatever the epochs.'],
    batchSize: ['Batch size', 'Windows of text in each step.'],
    learningRate: ['Learning rate', 'The size of a step at its peak, such as 1e-4.'],
    layerDecay: ['Layer decay', 'Each layer learns at this share of the one above.'],
    headRate: ['Head rate', 'The last layer, which is new, learns this many times as fast.'],
    warmupRatio: ['Warm-up', 'The share of steps over which the rate rises.'],
    weightDecay: ['Weight decay', 'Pulls weights towards zero, against overfitting.'],
    maxGradientNorm: ['Gradient clipping', 'Larger gradients are scaled down to this norm.'],
    maxLength: ['Window length', 'In tokens. Longer texts overlap; none is cut off.'],
    frozenLayers: ['Frozen layers', 'Lower layers left as they are: faster, in less memory.'],
    saveSteps: ['Checkpoint every', 'In steps. Otherwise checkpoints go by the clock.'],
  };
</script>

<fieldset>
  <legend><h3>{objectiveNames[objective]}</h3></legend>
  <div class="grid">
    {#each Object.keys(FIELDS) as Setting[] as setting (setting)}
      {const [name, help] = $derived(FIELDS[setting])}
      <label class="field">
        {name}
        <input
          type="number"
          step="any"
          placeholder={String(settled[setting] ?? 'Automatic')}
          bind:value={settings[setting]}
        />
        <small>{help}</small>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  legend {
    padding: 0 0 0.5rem;
  }
</style>
