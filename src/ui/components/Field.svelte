<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, help, children }: { label: string; help?: string; children: Snippet } = $props();
</script>

<label class="field">
  {label}
  {@render children()}
  {#if help}<small>{help}</small>{/if}
</label>

<style>
  label {
    display: flex;
    flex-direction: column;
    gap: 0.25rem;
    font-size: 0.9375rem;
    font-weight: 600;
    & > :global(*) {
      font-weight: 400;
    }
  }
</style>
