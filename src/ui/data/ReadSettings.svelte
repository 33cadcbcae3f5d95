<!-- @component Overrules what was settled from the files. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import {
    ENCODINGS,
    splitNames,
    type ReadOptions,
    type TableLayout,
  } from '../../recipe/corpus.ts';
  import Field from '../components/Field.svelte';
  import { encodingName } from './describe.ts';

  interface Props {
    options: ReadOptions;
    /** The columns to choose from, and how they were read if they could be. */
    columns: string[];
    table?: TableLayout;
    open: boolean;
    onapply: (options: ReadOptions) => void;
  }
  let { options, columns, table, open, onapply }: Props = $props();

  const initialRoles = (): string[] =>
    columns.map((column) => {
      if (table?.textColumns.includes(column)) return 'text';
      return table?.entityColumns.includes(column) ? 'entities' : 'unused';
    });
  let draft = $state(untrack(() => ({ ...options })));
  let labelNames = $state(untrack(() => options.labelNames?.join(', ') ?? ''));
  let roles = $state(initialRoles());

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const withRole = (role: string): string[] =>
      columns.filter((_, index) => roles[index] === role);
    const names = splitNames(labelNames);
    onapply({
      ...$state.snapshot(draft),
      labelNames: names.length > 0 ? names : undefined,
      ...(String(roles) !== String(initialRoles()) && {
        textColumns: withRole('text'),
        entityColumns: withRole('entities'),
      }),
    });
  }
</script>

<form class="stack" {onsubmit}>
  {#if columns.length > 0}
    <div class="preview">
      <table aria-label="Columns">
        <thead>
          <tr>
            {#each columns as column, index (column)}
              <th class={roles[index]}>
                <Field label={column}>
                  <select bind:value={roles[index]} aria-label="Use of column {column}">
                    <option value="unused">Not used</option>
                    <option value="text">Text</option>
                    <option value="entities">Entities</option>
                  </select>
                </Field>
              </th>
            {/each}
          </tr>
        </thead>
        <tbody translate="no">
          {#each table?.preview ?? [] as cells, row (row)}
            <tr>
              {#each cells as cell, index (index)}<td class={roles[index]}>{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    {#if String(roles) !== String(initialRoles())}
      <button class="primary">Use these columns</button>
    {/if}
  {/if}
  <details {open}>
    <summary>Encoding, offsets and label names</summary>
    <div class="stack">
      <div class="grid">
        <Field label="Encoding">
          <select bind:value={draft.encoding}>
            <option value={undefined}>From the file</option>
            {#each ENCODINGS as name (name)}
              <option value={name}>{encodingName(name)}</option>
            {/each}
          </select>
        </Field>
        <Field label="Offsets count">
          <select bind:value={draft.offsetUnit}>
            <option value={undefined}>From the file</option>
            <option value="code-points">Code points, as in Python</option>
            <option value="utf-16">UTF-16 units, as in JavaScript</option>
          </select>
        </Field>
        <Field label="An end offset is">
          <select bind:value={draft.offsetEnd}>
            <option value={undefined}>From the file</option>
            <option value="exclusive">Just after the entity</option>
            <option value="inclusive">Its last character</option>
          </select>
        </Field>
      </div>
      <Field
        label="Label names"
        help="Only for numbered labels: in order from 0, or by number as in 12=LOC, 13=PER."
      >
        <input bind:value={labelNames} placeholder="O, B-PER, I-PER" spellcheck="false" />
      </Field>
      <label>
        <input type="checkbox" bind:checked={draft.keepUnconfirmed} />
        Keep unconfirmed rows: skipped, unannotated or disputed
      </label>
      <label><input type="checkbox" bind:checked={draft.textOnly} /> Ignore labels</label>
      <button>Read again</button>
    </div>
  </details>
</form>

<style>
  .preview {
    overflow-x: auto;
  }
  th,
  td,
  th:first-child,
  td:first-child {
    min-width: 7.5rem;
    max-width: 20rem;
    padding-inline: 0.6rem;
    overflow: hidden;
    font-size: 0.875rem;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  select {
    color: var(--text);
  }
  th select {
    width: fit-content;
    padding: 0.15rem 0.3rem;
  }
  .unused {
    color: var(--muted);
  }
  .text {
    background: color-mix(in srgb, var(--second) 8%, transparent);
  }
  .entities {
    background: color-mix(in srgb, var(--accent) 8%, transparent);
  }
  button {
    align-self: start;
  }
</style>
