<script lang="ts">
  import { MODEL_SOURCES } from '../../recipe/model-catalogue.ts';
  import { modelChoice } from './model-choice.svelte.ts';

  const isListed = (url: string): boolean => MODEL_SOURCES.some(({ baseUrl }) => baseUrl === url);
  let custom = $state(!isListed(modelChoice.baseUrl));

  function choose(url: string): void {
    custom = !isListed(url);
    modelChoice.baseUrl = url;
  }
</script>

<label class="field">
  Download from
  <select bind:value={() => (custom ? '' : modelChoice.baseUrl), choose}>
    {#each MODEL_SOURCES as { name, baseUrl } (baseUrl)}<option value={baseUrl}>
        {name}
      </option>{/each}
    <option value="">Another address</option>
  </select>
  <small>Also applies to the suggested models.</small>
</label>
{#if custom}
  <label class="field">
    Base URL
    <input type="url" placeholder="https://" bind:value={modelChoice.baseUrl} />
    <small>A server laid out like huggingface.co, which allows requests from other sites.</small>
  </label>
{/if}
