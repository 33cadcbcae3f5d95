<!-- @component The ways out for a run that has no room for its checkpoints. -->
<script lang="ts">
  import { goTo, link } from '../route.svelte.ts';
  import { training } from '../training.svelte.ts';

  let { id }: { id: string } = $props();

  async function pauseToDownload(): Promise<void> {
    const run = id;
    await training.stop();
    // A model that could not be stored is offered above this screen.
    if (!training.unsavedZip) goTo('download', run);
  }
</script>

<div class="row">
  <a class="button" href={link('storage')}>Free some space</a>
  <button disabled={training.stopping} onclick={pauseToDownload}>
    Pause and download the model
  </button>
</div>
