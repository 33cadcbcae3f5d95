<!-- @component A text box that is answered as it is typed in. -->
<script lang="ts" generics="Result">
  import { type Snippet } from 'svelte';
  import { Answer } from '../answer.svelte.ts';
  import Field from '../components/Field.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import Progress from '../components/Progress.svelte';

  interface Props {
    title: string;
    label: string;
    text: string;
    ask: (text: string, signal: AbortSignal) => Promise<Result>;
    children: Snippet<[result: Result, text: string]>;
  }
  let { title, label, text, ask, children }: Props = $props();

  const task = new Answer(
    () => text,
    (asked, { signal }) => ask(asked, signal),
  );
</script>

<section class="card" aria-label={title} aria-busy={task.running}>
  <h2>{title}</h2>
  <Field {label}><textarea rows="3" bind:value={text}></textarea></Field>
  {#if task.problem}
    <ProblemNotice problem={task.problem} />
  {:else if task.last}
    <!-- An answer stays with its own text, since the box may have moved on. -->
    <div class="stack" aria-live="polite">
      {@render children(task.last.value, task.last.question)}
    </div>
  {:else}
    <Progress label="Loading the model" />
  {/if}
</section>
