<!-- @component Lets the user choose a run, and shows something for each of its models. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Run, StoredModel } from '../../recipe/library.ts';
  import { formatDate } from '../../recipe/format.ts';
  import { library } from '../library.svelte.ts';
  import { goTo, link, route } from '../route.svelte.ts';

  interface Props {
    each: Snippet<[StoredModel, Run]>;
    after?: Snippet<[Run]>;
  }
  let { each, after }: Props = $props();

  const runs = $derived(library.runs.filter((run) => library.modelsOf(run).length > 0));
  const run = $derived(runs.find(({ id }) => id === route.item) ?? runs.at(0));
</script>

{#if run}
  <label class="field">
    Run
    <select bind:value={() => run.id, (id) => goTo(route.screen, id)}>
      {#each runs as { id, name, created, status } (id)}
        <option value={id}>
          {name}, {formatDate(created)}{status === 'finished' ? '' : ' (unfinished)'}
        </option>
      {/each}
    </select>
  </label>
  {#each library.modelsOf(run) as model (model.key)}{@render each(model, run)}{/each}
  {@render after?.(run)}
{:else}
  <div class="card empty">
    <h2>No trained model yet</h2>
    <p class="muted">A run's model appears here when the run finishes or is paused.</p>
    <a class="button primary" href={link('train')}>Go to training</a>
  </div>
{/if}
