<!-- @component The text being edited. Of a long one, only the passage around the selection is drawn. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { formatCount } from '../../recipe/format.ts';
  import { overlap } from '../../recipe/review.ts';
  import { hueOf } from '../components/type-colour.ts';
  import type { Editor } from './editor.svelte.ts';
  import type { Mark } from './marks.ts';

  const PASSAGE = 1000;
  /** The passage moves once the selection comes this near to its edge. */
  const MARGIN = 100;

  let { editor }: { editor: Editor } = $props();
  let paragraph: HTMLElement;
  const text = $derived(editor.item?.text ?? '');
  const lastStart = $derived(Math.max(0, text.length - PASSAGE));
  let wanted = $state(0);
  const passage = $derived.by(() => {
    const start = Math.min(wanted, lastStart);
    const stretch = { start, end: Math.min(start + PASSAGE, text.length) };
    return editor.steps.snap(stretch) ?? stretch;
  });

  $effect.pre(() => {
    const at = editor.selection?.start;
    const offset = untrack(() => (at ?? wanted + MARGIN) - wanted);
    if (at !== undefined && (offset < MARGIN || offset > PASSAGE - MARGIN))
      wanted = Math.max(0, Math.round(at - PASSAGE / 3));
  });
  $effect(() => {
    if (editor.selection)
      paragraph.querySelector('.selected')?.scrollIntoView({ block: 'nearest' });
  });

  /** The passage, cut wherever a mark or the selection begins or ends. */
  const pieces = $derived.by(() => {
    const { selection } = editor;
    const marks = editor.marks.filter((mark) => overlap(mark, passage));
    const cuts = [passage, ...marks, selection ?? passage]
      .flatMap(({ start, end }) => [start, end])
      .filter((cut) => cut >= passage.start && cut <= passage.end);
    const edges = [...new Set(cuts)].sort((a, b) => a - b);
    return edges.slice(1).map((end, index) => {
      const piece = { start: edges[index], end };
      const over = marks.filter((mark) => overlap(mark, piece));
      return {
        ...piece,
        label: over.find(({ source }) => source === 'label'),
        suggestion: over.find(({ source }) => source !== 'label'),
        ending: over.filter((mark) => mark.end === end),
        selected: selection && overlap(selection, piece),
      };
    });
  });

  /** Takes what was dragged over. Type names are drawn by CSS, so they add no text to count. */
  export function takeDragged(): boolean {
    const dragged = getSelection();
    if (!dragged || dragged.isCollapsed || !paragraph.contains(dragged.anchorNode)) return false;
    const { startContainer, startOffset, endContainer, endOffset } = dragged.getRangeAt(0);
    const offsetOf = (node: Node, offset: number): number => {
      const before = new Range();
      before.setStart(paragraph, 0);
      before.setEnd(node, offset);
      return Math.min(passage.start + before.toString().length, passage.end);
    };
    const [start, end] = [offsetOf(startContainer, startOffset), offsetOf(endContainer, endOffset)];
    dragged.removeAllRanges();
    editor.drag({ start, end });
    return true;
  }

  function selectAt(offset: number): void {
    const word = editor.steps.next(Math.min(offset, text.length - 1), 1, 'word');
    editor.selection = word && editor.steps.snap(word);
  }

  function select(mark: Mark | undefined): void {
    if (mark && getSelection()?.isCollapsed !== false) editor.selection = mark;
  }
</script>

<svelte:document onpointerup={takeDragged} />

<!-- White space between the tags would become part of the text. -->
<!-- prettier-ignore -->
<p bind:this={paragraph} dir="auto" translate="no" class={{ before: wanted > 0 && lastStart > 0, after: wanted < lastStart }} data-testid="text">{#each pieces as { start, end, label, suggestion, ending, selected } (start)}<span
  role="presentation"
  class={{ label, suggestion, selected, doubted: label?.doubted }}
  style:--hue={hueOf(label?.label)}
  style:--suggested-hue={hueOf(suggestion?.label)}
  onpointerup={() => select(label ?? suggestion)}
>{text.slice(start, end)}</span>{#each ending as mark (mark.source)}<i
  role="presentation"
  class={[mark.source === 'label' ? 'label' : 'suggested', { chosen: editor.mark?.source === mark.source && editor.mark.start === mark.start }]}
  style:--hue={hueOf(mark.label)}
  data-name={mark.source === 'label' ? mark.label : `${mark.label}?`}
  onpointerup={() => select(mark)}
></i>{/each}{/each}</p>

{#if lastStart > 0}
  <label class="row">
    <small>
      Characters {formatCount(passage.start + 1)} to {formatCount(passage.end)} of {formatCount(
        text.length,
      )}
    </small>
    <!-- It moves the selection, so that no key acts on something out of sight. -->
    <input
      type="range"
      max={text.length}
      step={PASSAGE / 2}
      bind:value={() => editor.selection?.start ?? 0, selectAt}
    />
  </label>
{/if}

<style>
  p {
    min-height: 4.6em;
    max-height: 45vh;
    overflow-y: auto;
    font-size: 1.2rem;
    line-height: 2.3;
    white-space: pre-wrap;
    cursor: text;
  }
  .before::before,
  .after::after {
    content: ' … ';
    color: var(--muted);
  }
  span,
  i {
    padding-block: 0.15em;
    scroll-margin: 3rem;
  }
  .label {
    background: var(--type-fill);
    cursor: pointer;
  }
  .suggestion {
    border-bottom: 2px dashed oklch(0.62 0.15 var(--suggested-hue));
    cursor: pointer;
  }
  .doubted {
    text-decoration: underline wavy var(--danger);
    text-underline-offset: 0.35em;
  }
  .selected {
    box-shadow:
      0 -2px var(--accent),
      0 2px var(--accent);
    &:not(.label) {
      background: color-mix(in srgb, var(--accent) 14%, transparent);
    }
  }
  i {
    margin-inline: 0.15em;
    padding: 0.15em 0.4em;
    border-radius: 5px;
    color: var(--type-ink);
    font-size: 0.62em;
    font-style: normal;
    font-weight: 700;
    vertical-align: 0.15em;
    white-space: nowrap;
    cursor: pointer;
    &::after {
      content: attr(data-name);
    }
  }
  .suggested {
    border: 1px dashed;
  }
  .chosen {
    outline: 2px solid var(--accent);
  }
  input[type='range'] {
    flex: 1 1 10rem;
    padding: 0;
  }
  small {
    min-width: 15rem;
  }
</style>
