<script lang="ts">
  import type { StoredModel } from '../../recipe/library.ts';
  import Field from '../components/Field.svelte';
  import { formatDate } from '../language.ts';
  import { entityModels } from './lineage.ts';

  interface Props {
    label: string;
    model: StoredModel | undefined;
    /** Offers no model as a choice, in these words. */
    none?: string;
  }
  let { label, model = $bindable(), none }: Props = $props();
  const models = $derived(entityModels());
</script>

<Field {label}>
  <select
    bind:value={() => model?.key ?? '', (key) => (model = models.find((each) => each.key === key))}
  >
    {#if none || !model}<option value="">{none ?? 'None yet'}</option>{/if}
    {#each models as { key, name, created } (key)}
      <option value={key}>{name}{created ? ` · ${formatDate(created)}` : ''}</option>
    {/each}
  </select>
</Field>
