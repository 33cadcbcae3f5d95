<script lang="ts">
  import RunModels from '../components/RunModels.svelte';
  import ModelDownload from './ModelDownload.svelte';
</script>

<RunModels>
  {#snippet each(model, run)}<ModelDownload {model} {run} />{/snippet}
</RunModels>
