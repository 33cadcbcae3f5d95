<script lang="ts">
  import type { InputFile } from '../../recipe/corpus.ts';
  import { formatCount } from '../../recipe/format.ts';
  import type { Masking } from '../../recipe/masking.ts';
  import { refuse, type Problem } from '../../recipe/problem.ts';
  import { namedFile } from '../components/dropped-files.ts';
  import Field from '../components/Field.svelte';
  import ProblemList from '../components/ProblemList.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { callData } from '../data/data-worker.ts';
  import { Task } from '../task.svelte.ts';
  import MaskPreview from './MaskPreview.svelte';

  interface Props {
    value: Masking;
    /** The text that the preview shows. */
    corpusId: string;
    /** Left out when training from scratch. */
    modelKey?: string;
  }
  let { value = $bindable(), corpusId, modelKey }: Props = $props();

  const MODES = [
    ['token', 'By token', 'As BERT does: single characters and pieces of words.'],
    ['word', 'By whole word', 'Harder to guess from a neighbour. Chinese words are found for you.'],
    ['entity', 'By entity or phrase', 'As ERNIE does: labelled entities stay whole, as words do.'],
  ] as const;
  /** The list is remembered with the other settings, in the little room that browsers give them. */
  const MOST_PHRASES = 100_000;

  const TYPING_PAUSE_MS = 400;

  const reading = new Task();
  const mode = $derived(value.masking ?? 'token');
  let picker = $state<HTMLInputElement>();
  let problems = $state.raw<Problem[]>([]);
  /** As typed, and kept while masking is by token, which takes no list. */
  let typed = $state(value.phrases?.join('\n') ?? '');

  function set(masking: Masking['masking'], list: string): void {
    const entries = new Set(list.split(/[\n、，]/).map((phrase) => phrase.trim()));
    const phrases = masking === 'token' ? [] : [...entries].filter(Boolean);
    if (phrases.length > MOST_PHRASES) refuse({ code: 'too-many-phrases', limit: MOST_PHRASES });
    typed = list;
    value = masking === 'token' ? {} : { masking, ...(phrases.length > 0 && { phrases }) };
  }

  let pause: ReturnType<typeof setTimeout>;
  function takeTyped(): void {
    clearTimeout(pause);
    void reading.run(async () => set(mode, typed));
  }
  /** A long list takes too long to take in at every key. */
  function takeAfterPause(): void {
    clearTimeout(pause);
    pause = setTimeout(takeTyped, TYPING_PAUSE_MS);
  }

  const addFiles = (files: InputFile[]) =>
    reading.run(async (signal) => {
      problems = [];
      const list = await callData('readPhrases', files, { signal });
      set(mode, [typed.trim(), ...list.entries.map(({ word }) => word)].join('\n').trim());
      problems = list.problems;
    });
</script>

<fieldset class="stack">
  <legend><h3>Masking</h3></legend>
  <div class="grid" role="radiogroup" aria-label="What is hidden as a whole">
    {#each MODES as [masking, name, about] (masking)}
      <label class="choice">
        <input
          type="radio"
          name="masking"
          checked={masking === mode}
          onchange={() => reading.run(async () => set(masking, typed))}
        />
        <span><b>{name}</b> <small>{about}</small></span>
      </label>
    {/each}
  </div>
  {#if mode !== 'token'}
    <Field
      label="Words and phrases to keep together"
      help="Optional. One a line, such as the terms of your field that the preview splits."
    >
      <textarea rows="3" bind:value={typed} oninput={takeAfterPause} onchange={takeTyped}
      ></textarea>
    </Field>
    <div class="row">
      <button type="button" onclick={() => picker?.click()}>Add from a file</button>
      <small role="status">Entries: {formatCount(value.phrases?.length ?? 0)}</small>
      <input
        bind:this={picker}
        type="file"
        multiple
        hidden
        onchange={({ currentTarget }) => {
          void addFiles([...(currentTarget.files ?? [])].map(namedFile));
          currentTarget.value = '';
        }}
      />
    </div>
    <ProblemNotice problem={reading.problem} />
    <ProblemList {problems} />
  {/if}
  <MaskPreview settings={value} {corpusId} {modelKey} />
</fieldset>
