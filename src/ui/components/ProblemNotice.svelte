<script lang="ts">
  import { describeProblem, type Problem } from '../../recipe/problem.ts';

  /** An error stopped the work; a warning did not; a note is only for the record. */
  let { problem, tone = 'error' }: { problem?: Problem; tone?: 'error' | 'warning' | 'note' } =
    $props();

  const ROLES = { error: 'alert', warning: 'status', note: 'note' };
</script>

{#if problem}
  <p class={tone} role={ROLES[tone]}>{describeProblem(problem)}</p>
{/if}

<style>
  .note {
    color: var(--muted);
    font-size: 0.8125rem;
    white-space: pre-line;
  }
  :global(.card > [role='note']) + .note {
    margin-top: -0.75rem;
  }
  .error,
  .warning {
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
