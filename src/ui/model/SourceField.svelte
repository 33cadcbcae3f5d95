<script lang="ts">
  import { MODEL_SOURCES } from '../../recipe/model-catalogue.ts';
  import Field from '../components/Field.svelte';
  import { modelChoice } from './model-choice.svelte.ts';

  const isListed = (url: string): boolean => MODEL_SOURCES.some(({ baseUrl }) => baseUrl === url);
  let custom = $state(!isListed(modelChoice.baseUrl));

  function choose(url: string): void {
    custom = !isListed(url);
    modelChoice.baseUrl = url;
  }
</script>

<Field label="Download from" help="If one cannot be reached from where you are, try another.">
  <select bind:value={() => (custom ? '' : modelChoice.baseUrl), choose}>
    {#each MODEL_SOURCES as { name, baseUrl } (baseUrl)}<option value={baseUrl}>
        {name}
      </option>{/each}
    <option value="">Another address</option>
  </select>
</Field>
{#if custom}
  <Field
    label="Base URL"
    help="A server laid out like huggingface.co, which allows requests from other sites."
  >
    <input type="url" placeholder="https://" bind:value={modelChoice.baseUrl} />
  </Field>
{/if}
