<script lang="ts">
  import type { Objective, Setting, Stage } from '../../recipe/recipe.ts';
  import { objectiveNames } from '../../recipe/wording.ts';
  import Field from '../components/Field.svelte';
  import { RECIPE_DEFAULTS, type Settings } from './plan.ts';
  import { FIELDS } from './setting-fields.ts';

  interface Props {
    objective: Objective;
    settings: Settings;
    /** What the run would use, once that is known. */
    settled?: Stage;
  }
  let { objective, settings = $bindable(), settled = RECIPE_DEFAULTS.stages[0] }: Props = $props();
</script>

<fieldset>
  <legend><h3>{objectiveNames[objective]}</h3></legend>
  <div class="grid">
    {#each Object.keys(FIELDS) as Setting[] as setting (setting)}
      {const [name, help] = $derived(FIELDS[setting])}
      <Field label={name} {help}>
        <input
          type="number"
          step="any"
          placeholder={String(settled[setting] ?? 'Automatic')}
          bind:value={settings[setting]}
        />
      </Field>
    {/each}
  </div>
</fieldset>
