<!-- @component Asks a chat model about the document in view. Nothing typed here is stored. -->
<script lang="ts" module>
  const endpoint = $state({ url: '', model: '', key: '' });
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { formatCount } from '../../recipe/format.ts';
  import Field from '../components/Field.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { callData } from '../data/data-worker.ts';
  import { Task } from '../task.svelte.ts';
  import type { Editor } from './editor.svelte.ts';

  let { editor, types }: { editor: Editor; types: string[] } = $props();
  const asking = new Task();
  let always = $state(false);
  let discarded = $state(0);
  const ready = $derived(endpoint.url.trim() && endpoint.model.trim() && types.length > 0);

  function ask(): void {
    const { item, position } = editor;
    if (!item) return;
    const [url, model, key] = Object.values(endpoint).map((value) => value.trim());
    const question = { endpoint: { url, model, key }, text: item.text, types };
    void asking.run(async (signal) => {
      const opinion = await callData('askOpinion', question, { signal });
      editor.addOpinion(position, opinion.spans);
      discarded = opinion.discarded;
    });
  }

  $effect(() => {
    if (always && editor.item) untrack(() => editor.opinion || ask());
    return asking.cancel;
  });
  $effect(() => {
    if (editor.item) discarded = 0;
  });
</script>

<details class="card">
  <summary>Second opinion from a chat model</summary>
  <form class="stack" onsubmit={(event) => (event.preventDefault(), ask())}>
    <p>
      Asking sends the whole text of the document in view, and the names of your types, to the
      address below. Nothing else is sent, and nothing until you ask. Replies are only suggestions.
    </p>
    <!-- A half-typed address must not be sent anything. -->
    <div class="grid" oninput={() => (always = false)}>
      <Field
        label="Address"
        help="OpenAI-compatible. A local Ollama's is http://localhost:11434/v1."
      >
        <input type="url" required autocomplete="off" bind:value={endpoint.url} />
      </Field>
      <Field label="Chat model">
        <input required autocomplete="off" spellcheck="false" bind:value={endpoint.model} />
      </Field>
      <Field label="Key" help="If the endpoint needs one. It is never stored.">
        <input type="password" autocomplete="off" bind:value={endpoint.key} />
      </Field>
    </div>
    <div class="row">
      <button disabled={!ready || !editor.item}>Ask about this document</button>
      <label>
        <input type="checkbox" disabled={!ready} bind:checked={always} />
        Ask about each document that I open
      </label>
    </div>
    {#if asking.running}
      <Progress label="Waiting for the reply" oncancel={asking.cancel} />
    {:else if asking.problem}
      <ProblemNotice problem={asking.problem} />
    {:else if editor.opinion}
      <p role="status">
        Entities in the reply: {formatCount(editor.opinion.length)}.
        {#if discarded > 0}
          Left out, as not in the text or of no known type: {formatCount(discarded)}.
        {/if}
      </p>
    {/if}
  </form>
</details>
