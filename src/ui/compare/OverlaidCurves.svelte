<script lang="ts">
  import type { ComparisonRow } from '../../recipe/comparison.ts';
  import Curve from '../train/Curve.svelte';
  import type { Point } from '../train/smooth.ts';

  let { rows }: { rows: ComparisonRow[] } = $props();

  /** Points of F1 shown around the best of each line, which is where they differ. */
  const VIEW = { below: 20, above: 3 };

  /** Over the seeds that trained that long. */
  function meanCurve({ curves }: ComparisonRow): Point[] {
    const longest = curves.reduce((a, b) => (b.length > a.length ? b : a));
    return longest.map(([step], epoch) => {
      const scores = curves.flatMap((curve) => curve[epoch]?.[1] ?? []);
      return [step, (100 * scores.reduce((a, b) => a + b)) / scores.length];
    });
  }

  const lines = $derived(rows.map(meanCurve));
  const bests = $derived(lines.map((line) => Math.max(0, ...line.map(([, f1]) => f1))));
</script>

<Curve
  title="Mean dev F1"
  steps={Math.max(...lines.map((line) => line.at(-1)?.[0] ?? 1))}
  lines={Object.fromEntries(rows.map(({ name }, row) => [name, lines[row]]))}
  range={[
    Math.max(0, Math.min(...bests) - VIEW.below),
    Math.min(100, Math.max(...bests) + VIEW.above),
  ]}
/>
