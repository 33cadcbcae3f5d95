<script lang="ts">
  import type { BenchmarkResult } from '../../recipe/events.ts';
  import { formatBytes, formatCount } from '../../recipe/format.ts';
  import Work from '../components/Work.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { Task } from '../task.svelte.ts';
  import { training } from '../training.svelte.ts';
  import { deviceName } from '../../recipe/wording.ts';

  const HEADINGS = ['Work', 'Tokens a second', 'GFLOP/s', 'GPU memory'];
  const task = new Task();
  let result = $state.raw<BenchmarkResult>();
  let copied = $state(false);
  const rows = $derived(
    result?.rows.map(({ work, tokensPerSecond, gflops, peakGpuBytes }) => [
      work,
      formatCount(tokensPerSecond),
      gflops.toFixed(1),
      formatBytes(peakGpuBytes),
    ]) ?? [],
  );

  async function measure(): Promise<void> {
    copied = false;
    result = await task.run((signal) => callGpu('benchmark', undefined, { signal }));
  }

  async function copy({ device }: BenchmarkResult): Promise<void> {
    const table = [HEADINGS, HEADINGS.map(() => '---'), ...rows];
    const lines = table.map((cells) => `| ${cells.join(' | ')} |`);
    await navigator.clipboard.writeText(
      [deviceName(device), navigator.userAgent, '', ...lines].join('\n'),
    );
    copied = true;
  }

  $effect(() => task.cancel);
</script>

<section class="card">
  <div class="row spread">
    <h2>{library.engine ? deviceName(library.engine.device) : 'Looking for a GPU'}</h2>
    <div class="row">
      {#if result}
        {const measured = $derived(result)}
        <button onclick={() => copy(measured)}>{copied ? 'Copied' : 'Copy as Markdown'}</button>
      {/if}
      <button class="primary" disabled={task.running || training.task.running} onclick={measure}>
        Measure
      </button>
    </div>
  </div>
  {#if training.task.running}<p class="muted">A run is training. Measure once it has ended.</p>{/if}
  <Work {task} label="Timing training steps" />
  {#if result}
    <table>
      <thead>
        <tr>
          {#each HEADINGS as heading (heading)}<th>{heading}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as cells (cells[0])}
          <tr>
            {#each cells as cell, index (index)}<td>{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</section>
