<script lang="ts">
  import type { Run, StoredModel } from '../../recipe/library.ts';
  import { formatBytes } from '../../recipe/format.ts';
  import Work from '../components/Work.svelte';
  import ExportPanel from '../export/ExportPanel.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { library } from '../library.svelte.ts';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';

  let { model, run }: { model: StoredModel; run: Run } = $props();

  const kinds = {
    ner: {
      title: 'Entity model',
      about: 'Finds your entity types in new text.',
      task: '"ner", aggregation_strategy="simple"',
    },
    mlm: {
      title: 'Adapted language model',
      about: 'Has read your text. A starting point for other tasks in the same domain.',
      task: '"fill-mask"',
    },
  };
  const kind = $derived(kinds[model.objective ?? 'mlm']);
  const folder = $derived(`tagsmith-${model.objective}-${run.id}`);
  const zipping = new Task();

  async function download(signal: AbortSignal): Promise<void> {
    const zip = await callGpu('zipModel', model.key, { signal });
    if (!signal.aborted) saveFile(`${folder}.zip`, zip);
  }
</script>

<section class="card" aria-label={kind.title}>
  <div class="row spread">
    <div>
      <h2>{kind.title}</h2>
      <p class="muted">{kind.about}</p>
    </div>
    <button
      class={{ primary: model === library.modelsOf(run)[0] }}
      disabled={zipping.running}
      onclick={() => zipping.run(download)}
    >
      Download zip ({formatBytes(model.bytes)})
    </button>
  </div>
  <Work task={zipping} label="Packing the zip" />
  <small>
    The zip holds the weights as safetensors, the configuration, the tokenizer, the scores and the
    recipe. Unpack it into a folder, and Transformers loads it:
  </small>
  <pre>from transformers import pipeline

model = pipeline({kind.task}, model="{folder}")</pre>
  <ExportPanel {model} {run} name={folder} />
</section>
