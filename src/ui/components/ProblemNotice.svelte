<script lang="ts">
  import { describeProblem, type Problem } from '../../recipe/problem.ts';

  /** An error stopped the work; a warning did not. */
  let { problem, tone = 'error' }: { problem?: Problem; tone?: 'error' | 'warning' } = $props();
</script>

{#if problem}
  <p class={tone} role={tone === 'error' ? 'alert' : 'status'}>{describeProblem(problem)}</p>
{/if}

<style>
  p {
    --tone: var(--danger);
    padding: 0.6rem 0.9rem;
    border: 1px solid color-mix(in srgb, var(--tone) 40%, var(--surface));
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--tone) 8%, var(--surface));
    font-size: 0.9375rem;
  }
  .warning {
    --tone: var(--warning);
  }
</style>
