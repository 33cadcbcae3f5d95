<!-- @component A screen with nothing to show yet: why, and the way on. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    action: string;
    href: string;
    children: Snippet;
  }
  let { title, action, href, children }: Props = $props();
</script>

<div class="card">
  <h2>{title}</h2>
  <p class="muted">{@render children()}</p>
  <a class="button primary" {href}>{action}</a>
</div>

<style>
  div {
    align-items: center;
    gap: 0.6rem;
    padding-block: 3rem;
    text-align: center;
  }
</style>
