<script lang="ts">
  import { library } from '../library.svelte.ts';
  import { route } from '../route.svelte.ts';
  import RunList from './RunList.svelte';
  import RunSetup from './RunSetup.svelte';
  import RunView from './RunView.svelte';
</script>

{#if route.item}
  {#key route.item}<RunView id={route.item} />{/key}
{:else}
  <RunSetup />
  {#if library.runs.length > 0}<RunList />{/if}
{/if}
