<script lang="ts">
  import type { CorpusSummary } from '../../recipe/corpus.ts';
  import Field from '../components/Field.svelte';

  interface Props {
    label: string;
    help?: string;
    among: CorpusSummary[];
    id?: string;
    onchoose: (id: string) => void;
  }
  let { label, help, among, id = '', onchoose }: Props = $props();
</script>

<Field {label} {help}>
  <select bind:value={() => id, onchoose}>
    {#each among as corpus (corpus.id)}<option value={corpus.id}>{corpus.name}</option>{/each}
  </select>
</Field>
