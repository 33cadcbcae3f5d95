<script lang="ts">
  import { formatCount } from '../../recipe/format.ts';
  import { errorKindNames, type ErrorKind, type Evaluation } from '../../recipe/review.ts';
  import HighlightedText from '../components/HighlightedText.svelte';
  import { placeOf } from '../data/describe.ts';

  const PAGE_SIZE = 10;
  const KINDS = Object.keys(errorKindNames) as ErrorKind[];

  let { errors }: Pick<Evaluation, 'errors'> = $props();
  let kind = $derived(KINDS.toSorted((a, b) => errors[b].count - errors[a].count)[0]);
  let shown = $state(PAGE_SIZE);
  const { count, first } = $derived(errors[kind]);
</script>

<section class="card" aria-label="Errors">
  <h2>Errors</h2>
  <div class="row" role="radiogroup" aria-label="Kind of error">
    {#each KINDS as each (each)}
      <label class="choice">
        <input type="radio" name="kind" value={each} bind:group={kind} />
        <span><b>{formatCount(errors[each].count)}</b> <small>{errorKindNames[each]}</small></span>
      </label>
    {/each}
  </div>
  {#if count > 0}
    <table>
      <thead><tr><th>Gold</th><th>Prediction</th></tr></thead>
      <tbody>
        {#each first.slice(0, shown) as { text, gold, predicted, file, line }, index (index)}
          <tr>
            <td>
              <HighlightedText {text} spans={gold} />
              <small>{placeOf({ file, line })}</small>
            </td>
            <td><HighlightedText {text} spans={predicted} /></td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if shown < first.length}
      <button onclick={() => (shown *= 3)}>Show more</button>
    {:else if first.length < count}
      <small>These are the first {formatCount(first.length)} of {formatCount(count)}.</small>
    {/if}
  {:else}
    <p class="muted">No errors of this kind.</p>
  {/if}
</section>

<style>
  .choice {
    flex: 1 1 8rem;
    align-self: stretch;
  }
  table {
    table-layout: fixed;
  }
  th,
  td {
    text-align: left;
    vertical-align: top;
  }
  button {
    align-self: center;
  }
</style>
