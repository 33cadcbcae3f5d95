<script lang="ts">
  import type { ExportFormat } from '../../recipe/corpus.ts';

  const NAMES: Record<ExportFormat, string> = {
    jsonl: 'JSONL',
    conll: 'CoNLL',
    csv: 'CSV',
    'label-studio': 'Label Studio',
    doccano: 'doccano',
  };

  let { format = $bindable() }: { format: ExportFormat } = $props();
</script>

<select bind:value={format} aria-label="Export format">
  {#each Object.entries(NAMES) as [value, name] (value)}<option {value}>{name}</option>{/each}
</select>
