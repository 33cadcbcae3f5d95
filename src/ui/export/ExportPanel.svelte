<script lang="ts">
  import { formatCount, formatPercent } from '../../recipe/format.ts';
  import type { Run, StoredModel } from '../../recipe/library.ts';
  import type { ExportFormat, OnnxScores } from '../../recipe/model-export.ts';
  import Work from '../components/Work.svelte';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { callExport } from './export-worker.ts';

  /** `name` is what the zips' names start with. */
  let { model, run, name }: { model: StoredModel; run: Run; name: string } = $props();

  const made = $derived({ key: model.key, run: run.id });
  const task = new Task();
  let label = $state('');

  let scores = $state.raw<OnnxScores>();

  async function download(format: ExportFormat | 'cluster'): Promise<void> {
    label = 'Packing the zip';
    const zip = await task.measure(({ signal }) =>
      format === 'cluster'
        ? callExport('zipForCluster', made, { signal })
        : callExport('zipModel', { key: model.key, format }, { signal }),
    );
    if (zip) saveFile(`${name}-${format}.zip`, zip);
  }

  async function measure(): Promise<void> {
    label = 'Running both ONNX files';
    scores = await task.measure((call) => callExport('scoreOnnx', made, call));
  }
</script>

{#snippet action(text: string, onclick: () => void)}
  <button disabled={task.running} {onclick}>{text}</button>
{/snippet}

<h3>Other formats</h3>
<div class="row spread">
  <small>Half the size. Transformers loads it the same way.</small>
  {@render action('Export f16', () => download('f16'))}
</div>
<div class="row spread">
  <small>For transformers.js and ONNX Runtime: f32, and int8 at a quarter of the size.</small>
  <span class="row">
    {#if model.objective === 'ner'}{@render action('Measure int8', measure)}{/if}
    {@render action('Export ONNX', () => download('onnx'))}
  </span>
</div>
{#if scores}
  <p role="status">
    In transformers.js, F1 on {formatCount(scores.documents)} documents is
    <b>{formatPercent(scores.f32)}</b> with f32 and <b>{formatPercent(scores.int8)}</b> with int8.
  </p>
{/if}
<div class="row spread">
  <small>These weights, your text as tokens, the recipe, and a script for Transformers.</small>
  {@render action('Continue on a cluster', () => download('cluster'))}
</div>
<Work {task} {label} />
