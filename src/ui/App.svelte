<script lang="ts">
  import DataStep from './data/DataStep.svelte';
</script>

<main class="stack"><DataStep /></main>

<style>
  main {
    max-width: 62rem;
    margin: auto;
    padding: 1rem;
  }
</style>
