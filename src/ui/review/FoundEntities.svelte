<!-- @component Tries rules on the entities that were found, and keeps or downloads the rest. -->
<script lang="ts">
  import { baseName, type ExportFormat } from '../../recipe/corpus.ts';
  import { formatCount } from '../../recipe/format.ts';
  import { ruleNames, type Rules } from '../../recipe/review.ts';
  import { Answer } from '../answer.svelte.ts';
  import Field from '../components/Field.svelte';
  import HighlightedText from '../components/HighlightedText.svelte';
  import ProblemNotice from '../components/ProblemNotice.svelte';
  import { corpora } from '../data/corpora.svelte.ts';
  import FormatField from '../data/FormatField.svelte';
  import { callGpu } from '../gpu-worker.ts';
  import { goTo } from '../route.svelte.ts';
  import { saveFile } from '../save-file.ts';
  import { Task } from '../task.svelte.ts';
  import { finding } from './finding.svelte.ts';

  const CLIPPED_LENGTH = 300;

  let { corpus, labeller, types, scored }: NonNullable<typeof finding.found> = $props();
  const saving = new Task();
  const draft = finding.rules;

  let format = $state<ExportFormat>('jsonl');

  const rules = $derived.by((): Rules => {
    const { denied, dropped, minConfidence, ...rest } = draft;
    const keepTypes = types.filter((type) => !dropped.includes(type));
    return {
      ...rest,
      minConfidence: scored ? minConfidence : undefined,
      keepTypes: keepTypes.length < types.length ? keepTypes : undefined,
      denyList: denied.split('\n').flatMap((word) => word.trim() || []),
    };
  });

  const trying = new Answer(
    () => rules,
    (tried) => callGpu('tryRules', tried),
  );
  const result = $derived(trying.last?.value);

  async function download(): Promise<void> {
    const file = await saving.run(() => callGpu('exportFound', { rules, format }));
    if (file) saveFile(file.name, file.blob);
  }

  async function keep(): Promise<void> {
    const name = `${baseName(corpus)} pre-labelled`;
    const summary = await saving.run(() => callGpu('saveFound', { rules, name }));
    if (!summary) return;
    corpora.add(summary);
    goTo('review', 'labels');
  }
</script>

<section class="card" aria-label="Entities found" {@attach (card) => card.scrollIntoView()}>
  <hgroup>
    <h2>Entities in {corpus.name}</h2>
    <small>Found by {labeller}.</small>
  </hgroup>
  <ol class="list" aria-label="First documents with entities">
    {#each result?.preview ?? [] as { text, spans }, index (index)}
      <li><HighlightedText {text} {spans} limit={CLIPPED_LENGTH} /></li>
    {/each}
  </ol>
</section>

<section class="card" aria-label="Rules">
  <hgroup>
    <h2>Rules</h2>
    <small>Optional. They remove the entities that you do not want.</small>
  </hgroup>
  <div class="columns">
    <div class="stack">
      <div class="fields">
        {#if scored}
          <Field label="Min. confidence">
            <input
              type="number"
              min="0"
              max="1"
              step="0.05"
              placeholder="0–1"
              bind:value={draft.minConfidence}
            />
          </Field>
        {/if}
        <Field label="Min. length">
          <input type="number" min="1" bind:value={draft.minLength} />
        </Field>
        <Field label="Max. length">
          <input type="number" min="1" bind:value={draft.maxLength} />
        </Field>
      </div>
      <Field
        label="Deny pattern"
        help="A regular expression. ^\d+$ removes entities that are only digits."
      >
        <input spellcheck="false" bind:value={draft.denyPattern} />
      </Field>
      <Field label="Deny list" help="An entity a line, in any letter case.">
        <textarea rows="3" bind:value={draft.denied}></textarea>
      </Field>
      <div class="row" role="group" aria-label="Types to leave out">
        {#if types.length > 0}<small>Leave out:</small>{/if}
        {#each types as type (type)}
          <label><input type="checkbox" value={type} bind:group={draft.dropped} /> {type}</label>
        {/each}
      </div>
    </div>
    {#if trying.problem}
      <div><ProblemNotice problem={trying.problem} /></div>
    {:else if result}
      <table aria-live="polite">
        <tbody>
          <tr><th scope="row">Found</th><td>{formatCount(result.found)}</td></tr>
          {#each result.removed as { rule, count, examples } (rule)}
            <tr>
              <th scope="row">{ruleNames[rule]} <small>{examples.join(', ')}</small></th>
              <td>{count > 0 ? '−' : ''}{formatCount(count)}</td>
            </tr>
          {/each}
          <tr><th scope="row">Kept</th><td><b>{formatCount(result.kept)}</b></td></tr>
        </tbody>
      </table>
    {/if}
  </div>
</section>

<div class="card action-bar">
  <ProblemNotice problem={saving.problem} />
  <fieldset class="row spread" disabled={saving.running || !!trying.problem}>
    <div class="row">
      <FormatField bind:format />
      <button class={{ primary: scored }} onclick={download}>Download</button>
    </div>
    <button class={{ primary: !scored }} disabled={!result?.kept} onclick={keep}>
      Keep as a new corpus
    </button>
  </fieldset>
</div>

<style>
  th small {
    display: block;
    overflow-wrap: anywhere;
  }
  td {
    white-space: nowrap;
  }
</style>
