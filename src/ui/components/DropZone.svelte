<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { InputFile } from '../../recipe/corpus.ts';
  import { droppedFiles, namedFile } from './dropped-files.ts';

  interface Props {
    label: string;
    onfiles: (files: InputFile[]) => void;
    /** A line on what may be dropped. */
    children?: Snippet;
    /** One row high, where it is no longer the main thing. */
    compact?: boolean;
  }
  let { label, onfiles, children, compact }: Props = $props();
  let hovering = $state(false);
  let filePicker: HTMLInputElement, folderPicker: HTMLInputElement;

  function deliver(files: InputFile[]): void {
    if (files.length > 0) onfiles(files);
  }

  function onchange({ currentTarget: picker }: { currentTarget: HTMLInputElement }): void {
    deliver([...(picker.files ?? [])].map(namedFile));
    // Otherwise choosing the same file again, once mended, would do nothing.
    picker.value = '';
  }

  async function ondrop(event: DragEvent): Promise<void> {
    hovering = false;
    if (event.dataTransfer) deliver(await droppedFiles(event.dataTransfer));
  }
</script>

<div
  role="group"
  aria-label={label}
  class={['zone', { hovering, compact }]}
  ondragover={() => (hovering = true)}
  ondragleave={() => (hovering = false)}
  {ondrop}
>
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path d="M12 4v11m-4.5-4.5L12 15l4.5-4.5M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3" />
  </svg>
  <b>{label}</b>
  {#if children && !compact}<small>{@render children()}</small>{/if}
  <div class="row">
    <button type="button" onclick={() => filePicker.click()}>Choose files</button>
    <button type="button" onclick={() => folderPicker.click()}>Choose a folder</button>
  </div>
  <input bind:this={filePicker} type="file" multiple hidden {onchange} />
  <input bind:this={folderPicker} type="file" webkitdirectory hidden {onchange} />
</div>

<style>
  .zone {
    display: grid;
    justify-items: center;
    gap: 0.35rem;
    padding: 1.5rem 1rem;
    border: 2px dashed color-mix(in srgb, var(--muted) 30%, var(--line));
    border-radius: 14px;
    text-align: center;
  }
  .compact {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 0.75rem;
    padding-block: 0.6rem;
    & .row {
      margin: 0 0 0 auto;
    }
  }
  .hovering {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 8%, transparent);
  }
  .row {
    justify-content: center;
    margin-top: 0.5rem;
  }
  svg {
    width: 2rem;
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.75;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
