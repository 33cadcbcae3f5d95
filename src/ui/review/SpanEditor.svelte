<!-- @component One document of the queue, with the buttons and keys that edit it. -->
<script lang="ts">
  import { formatCount } from '../../recipe/format.ts';
  import { hueOf } from '../components/type-colour.ts';
  import { placeOf } from '../data/describe.ts';
  import type { Editor } from './editor.svelte.ts';
  import { actionOf, SHORTCUTS, TYPE_KEYS } from './shortcuts.ts';
  import SpanText from './SpanText.svelte';

  const SHOWN_TYPES = 30;
  const QUOTED = 60;
  const SOURCES = { label: 'Label', model: "Model's suggestion", opinion: 'Second opinion' };

  interface Props {
    editor: Editor;
    types: string[];
    /** The user has named a type, which may be a new one. */
    ontype: (type: string) => void;
  }
  let { editor, types, ontype }: Props = $props();
  let [section, typeField] = $state<HTMLElement[]>([]);
  let spanText: SpanText | undefined = $state();
  let typed = $state('');
  const { item, mark, selection } = $derived(editor);

  const takeFocus = (): void => section.focus({ preventScroll: true });
  // Keys work at once, however the document was opened.
  $effect(() => {
    void item;
    takeFocus();
    section.scrollIntoView({ block: 'nearest' });
  });

  function onkeydown(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (target === typeField && event.key === 'Escape' && !event.isComposing) takeFocus();
    const ownsKey = event.key === 'Enter' ? 'input, button, summary' : 'input';
    if (target.closest(ownsKey)) return;
    const action = actionOf(event, { editor, types, nameType: () => typeField.focus() });
    if (!action) return;
    event.preventDefault();
    // A held key must not pass documents unread.
    if (!(event.repeat && event.key === 'Enter')) action();
  }

  /** After a click, Enter goes on to the next document and does not press the button again. */
  const act = (action: () => void) => () => {
    action();
    takeFocus();
  };

  // A form, since the browser does not submit one for the Enter that ends a composition.
  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const name = typed.normalize('NFKC').trim();
    const type = types.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name;
    if (type) {
      ontype(type);
      editor.setType(type);
    }
    typed = '';
    takeFocus();
  }
</script>

{#snippet button(name: string, key: string, enabled: unknown, action: () => void)}
  <button type="button" disabled={!enabled} onclick={act(action)}>
    {name} <kbd aria-hidden="true">{key}</kbd>
  </button>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (an application takes keys) -->
<div
  class="card"
  role="application"
  aria-label="Editor"
  tabindex="0"
  bind:this={section}
  {onkeydown}
>
  {#if item}
    <div class="row spread">
      <h2>
        Document {formatCount(editor.position + 1)}
        {#if editor.isReviewed(editor.position)}<span class="badge">Reviewed</span>{/if}
      </h2>
      <small>{placeOf(item)}</small>
    </div>
    {#key item}<SpanText {editor} bind:this={spanText} />{/key}
    <p class="row selection" aria-live="polite">
      {#if selection}
        <span class="muted">{mark ? SOURCES[mark.source] : 'Selected'}</span>
        <b>{item.text.slice(selection.start, Math.min(selection.end, selection.start + QUOTED))}</b>
        {#if mark}<span class="badge">{mark.label}</span>{/if}
        {#if mark?.doubted}<span class="muted">The model finds no entity here.</span>{/if}
      {:else}
        <span class="muted">Drag over the text or use the arrow keys, then choose a type.</span>
      {/if}
    </p>
    <!-- A finger's selection is still being adjusted when it lifts, so it is taken here. -->
    <div class="row" role="group" aria-label="Types" onpointerdown={() => spanText?.takeDragged()}>
      {#each types.slice(0, SHOWN_TYPES) as type, index (type)}
        <button
          class="type"
          type="button"
          style:--hue={hueOf(type)}
          aria-pressed={mark?.source === 'label' && mark.label === type}
          onclick={act(() => editor.setType(type))}
        >
          {type}
          {#if index < TYPE_KEYS.length}<kbd aria-hidden="true">{TYPE_KEYS[index]}</kbd>{/if}
        </button>
      {/each}
      <form {onsubmit}>
        <input
          bind:this={typeField}
          bind:value={typed}
          list="entity-types"
          size="14"
          placeholder={types.length > 0 ? 'Another type (T)' : 'Name a type (T)'}
          aria-label="Name of a type"
        />
        <datalist id="entity-types">
          {#each types as type (type)}<option>{type}</option>{/each}
        </datalist>
        {#if typed}<button>Use</button>{/if}
      </form>
    </div>
  {:else}
    <h2>End of these documents</h2>
  {/if}
  <div class="row spread actions">
    <div class="row">
      {@render button('Accept', 'A', mark && mark.source !== 'label', () => editor.accept())}
      {@render button('Accept all', '⇧A', editor.suggestions.length, () => editor.acceptAll())}
      {@render button(mark?.source === 'label' ? 'Remove' : 'Reject', 'X', mark, () =>
        editor.reject(),
      )}
      {@render button('Undo', 'Z', editor.can('undo'), () => editor.travel('undo'))}
    </div>
    <div class="row">
      {@render button('Back', 'P', editor.position, () => editor.open(editor.position - 1))}
      {@render button('Skip', 'N', item, () => editor.open(editor.position + 1))}
      <button class="primary" disabled={!item} onclick={act(() => editor.confirm())}>
        Done <kbd aria-hidden="true">Enter</kbd>
      </button>
    </div>
  </div>
  <details>
    <summary>Keys and mouse</summary>
    <p class="muted">
      Labels are filled and suggestions are dashed: only labels are saved. A wavy line marks a label
      that the model does not find. Click an entity to select it, or drag across a label to redraw
      it.
    </p>
    <dl>
      {#each SHORTCUTS as [keys, effect] (keys)}
        <dt><kbd>{keys}</kbd></dt>
        <dd>{effect}</dd>
      {/each}
    </dl>
  </details>
</div>

<style>
  .card:focus-within {
    border-color: var(--accent);
    outline: none;
  }
  .selection {
    min-height: 1.6rem;
  }
  .actions {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
  .actions button,
  .type {
    padding-inline: 0.7rem;
  }
  .type {
    border-color: transparent;
    background: var(--type-fill);
    &[aria-pressed='true'] {
      border-color: var(--text);
    }
  }
  kbd {
    font-family: inherit;
    font-size: 0.75rem;
    font-weight: 600;
  }
  button kbd {
    margin-left: 0.2rem;
    font-weight: 400;
  }
  details {
    font-size: 0.875rem;
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.2rem 1rem;
    margin-top: 0.5rem;
  }
</style>
