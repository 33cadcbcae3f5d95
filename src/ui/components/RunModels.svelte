<!-- @component Lets the user choose a run, and shows something for each of its models. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Run, StoredModel } from '../../recipe/library.ts';
  import { statusNames } from '../../recipe/wording.ts';
  import { formatDate } from '../language.ts';
  import { library } from '../library.svelte.ts';
  import { goTo, link, route } from '../route.svelte.ts';
  import Empty from './Empty.svelte';
  import Field from './Field.svelte';

  interface Props {
    each: Snippet<[StoredModel, Run]>;
    after?: Snippet<[Run]>;
  }
  let { each, after }: Props = $props();

  const runs = $derived(library.runs.filter((run) => library.modelsOf(run).length > 0));
  const run = $derived(runs.find(({ id }) => id === route.item) ?? runs.at(0));
</script>

{#if run}
  <Field label="Run">
    <select bind:value={() => run.id, (id) => goTo(route.screen, id)}>
      {#each runs as { id, name, created, status } (id)}
        <option value={id}>
          {name} · {formatDate(created)}{status === 'finished' ? '' : ` · ${statusNames[status]}`}
        </option>
      {/each}
    </select>
  </Field>
  {#each library.modelsOf(run) as model (model.key)}{@render each(model, run)}{/each}
  {@render after?.(run)}
{:else}
  <Empty title="No trained model yet" action="Go to training" href={link('train')}>
    A run's model appears here when the run finishes or is paused.
  </Empty>
{/if}
