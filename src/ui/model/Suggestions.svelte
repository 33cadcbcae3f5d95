<script lang="ts">
  import { formatBytes, formatDuration } from '../../recipe/format.ts';
  import { MODEL_CATALOGUE } from '../../recipe/model-catalogue.ts';
  import { corpora } from '../data/corpora.svelte.ts';
  import { library } from '../library.svelte.ts';
  import { downloaded, modelChoice, SCRATCH } from './model-choice.svelte.ts';
  import SourceField from './SourceField.svelte';

  const LANGUAGES = { zh: 'Chinese', en: 'English', multilingual: 'Multilingual' };
  let language = $state(modelChoice.suggested?.language ?? modelChoice.language ?? 'en');

  // Rough, since a model that is not downloaded has no tokenizer to count with.
  const TOKENS_PER_CHARACTER = { zh: 1, en: 0.25, multilingual: 0.4 };
  const TRAINING_SHARE = 0.7;

  function epochTime(id: string): string | undefined {
    if (!corpora.selected || !library.engine) return undefined;
    const { characters, language, documents } = corpora.selected.health;
    const tokens = characters * TOKENS_PER_CHARACTER[language] + 2 * documents;
    return formatDuration((TRAINING_SHARE * tokens) / library.engine.speeds[id]);
  }
</script>

<section class="card" aria-label="Suggested models">
  <div class="row spread">
    <h2>Suggested models</h2>
    <select aria-label="Language" bind:value={language}>
      {#each Object.entries(LANGUAGES) as [value, name] (value)}
        <option {value}>{name}</option>
      {/each}
    </select>
  </div>
  <div class="grid">
    {#each MODEL_CATALOGUE.filter((model) => model.language === language) as model (model.id)}
      {const time = $derived(epochTime(model.id))}
      <label class="choice">
        <input type="radio" name="model" value={model.id} bind:group={modelChoice.pick} />
        <span>
          <b>
            {model.name}
            {#if downloaded(model.id)}<span class="badge">Stored</span>{/if}
          </b>
          <small translate="no">{model.id}</small>
          <small>{formatBytes(model.bytes)} · Licence: {model.licence}</small>
          {#if time}<small>About {time} an epoch</small>{/if}
        </span>
      </label>
    {/each}
    <label class="choice">
      <input type="radio" name="model" value={SCRATCH} bind:group={modelChoice.pick} />
      <span>
        <b>From scratch</b>
        <small>Tiny and untrained, with nothing to download. For trying things out.</small>
      </span>
    </label>
  </div>
  <div class="grid"><SourceField /></div>
</section>
