<script lang="ts">
  import type { ScoredSpan, Span } from '../../recipe/document.ts';
  import { formatPercent } from '../../recipe/format.ts';
  import { hueOf } from './type-colour.ts';

  interface Props {
    text: string;
    spans: (Span | ScoredSpan)[];
    /** A longer text is cut here. */
    limit?: number;
  }
  let { text: whole, spans: all, limit = Infinity }: Props = $props();
  const text = $derived(
    whole.length > limit ? `${whole.slice(0, limit).replace(/\p{Cs}$/u, '')}…` : whole,
  );
  const spans = $derived(all.filter(({ start }) => start < limit));
</script>

<!-- White space between the tags would become part of the text. -->
<p translate="no">
  <span>
    {#each spans as span, index (index)}{text.slice(spans[index - 1]?.end ?? 0, span.start)}<mark
        data-label={span.label}
        style:--hue={hueOf(span.label)}
        title={'score' in span ? `Confidence ${formatPercent(span.score)}` : undefined}
      >
        {text.slice(span.start, span.end)}
      </mark>{/each}{text.slice(spans.at(-1)?.end ?? 0)}
  </span>
</p>

<style>
  span {
    line-height: 2;
    white-space: pre-wrap;
  }
  mark {
    padding: 0.15em 0.35em;
    border-radius: 5px;
    background: var(--type-fill);
    color: inherit;
    box-decoration-break: clone;
  }
  mark::after {
    content: attr(data-label);
    margin-left: 0.45em;
    color: var(--type-ink);
    font-size: 0.68em;
    font-weight: 700;
    vertical-align: 0.1em;
    white-space: nowrap;
  }
</style>
