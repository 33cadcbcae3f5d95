<script lang="ts">
  interface Props {
    label: string;
    /** Without a total the bar only shows that work goes on. */
    done?: number;
    total?: number;
    oncancel?: () => void;
  }
  let { label, done = 0, total, oncancel }: Props = $props();
</script>

<div>
  <p class="row spread">
    <span class="muted">{label}</span>
    {#if oncancel}<button class="quiet" type="button" onclick={oncancel}>Cancel</button>{/if}
  </p>
  <div
    class="track"
    role="progressbar"
    aria-label={label}
    aria-valuenow={total ? done : undefined}
    aria-valuemax={total}
  >
    <div class={{ unknown: !total }} style:width="{total ? (100 * done) / total : 100}%"></div>
  </div>
</div>

<style>
  .track {
    margin-top: 0.35rem;
    overflow: hidden;
    border-radius: 3px;
    background: var(--sunken);
  }
  .track div {
    height: 6px;
    background: var(--accent);
  }
  /* Few frames: the GPU that would draw them is busy training. */
  .unknown {
    opacity: 0.3;
    @media (prefers-reduced-motion: no-preference) {
      animation: pulse 1.6s steps(2) infinite alternate;
    }
  }
  @keyframes pulse {
    to {
      opacity: 0.8;
    }
  }
</style>
