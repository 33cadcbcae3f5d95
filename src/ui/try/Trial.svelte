<!-- @component A text box that is answered as it is typed in. -->
<script lang="ts" generics="Answer">
  import { untrack, type Snippet } from 'svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';
  import { Task } from '../task.svelte.ts';

  interface Props {
    title: string;
    label: string;
    text: string;
    ask: (text: string, signal: AbortSignal) => Promise<Answer>;
    children: Snippet<[answer: Answer, text: string]>;
  }
  let { title, label, text, ask, children }: Props = $props();

  const task = new Task();
  // An answer stays with its own text, since the box may have moved on.
  let answered = $state.raw<{ answer: Answer; text: string }>();

  $effect(() => {
    const asked = text;
    untrack(() =>
      task.run(async (signal) => (answered = { answer: await ask(asked, signal), text: asked })),
    );
    return task.cancel;
  });
</script>

<section class="card" aria-label={title} aria-busy={task.running}>
  <h2>{title}</h2>
  <label class="field">{label} <textarea rows="3" bind:value={text}></textarea></label>
  {#if task.problem}
    <ProblemNotice problem={task.problem} />
  {:else if answered}
    <div class="stack" aria-live="polite">{@render children(answered.answer, answered.text)}</div>
  {:else}
    <Progress label="Loading the model" />
  {/if}
</section>

<style>
  textarea {
    resize: vertical;
  }
</style>
