<script lang="ts">
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type UPlot from 'uplot';
  import 'uplot/dist/uPlot.min.css';

  import { splitTitles } from '../data/describe.ts';
  import type { Point } from './smooth.ts';

  interface Props {
    title: string;
    /** The width of the x axis, so that the curve grows across it. */
    steps: number;
    /** By name. Which lines there are must not change. */
    lines: Record<string, Point[]>;
    range?: [number, number];
  }
  let { title, steps, lines, range }: Props = $props();

  const HEIGHT = 200;
  const WHOLE_STEPS = Array.from(
    { length: 24 },
    (_, n) => [1, 2, 5][n % 3] * 10 ** Math.floor(n / 3),
  );
  const SPLIT_COLOURS = new Map([
    [splitTitles.train, 'var(--accent)'],
    [splitTitles.dev, 'var(--second)'],
  ]);
  const GOLDEN_ANGLE = 137.5;
  const legend = untrack(() => Object.keys(lines)).map((name, index) => ({
    name,
    tint:
      SPLIT_COLOURS.get(name) ??
      `oklch(from var(--second) l 0.14 calc(h + ${index * GOLDEN_ANGLE}))`,
  }));
  let width = $state(0);
  let box: HTMLElement;
  let chart = $state.raw<UPlot>();
  let Plot = $state.raw<typeof UPlot>();
  // Loaded here, so that the first screen does not wait for it.
  void import('uplot').then((module) => (Plot = module.default));

  const dark = new MediaQuery('prefers-color-scheme: dark');

  // A canvas knows no CSS variables, so each colour is resolved on an element.
  function colour(tint: string): string {
    box.style.color = tint;
    return getComputedStyle(box).color;
  }

  function draw(Plot: typeof UPlot): UPlot {
    const axis = { stroke: colour('var(--muted)'), ticks: { show: false } };
    const series = legend.map(({ tint }) => ({
      stroke: colour(tint),
      width: 2,
      spanGaps: true,
      points: { size: 5, fill: colour(tint) },
    }));
    return new Plot(
      {
        width: box.clientWidth,
        height: HEIGHT,
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: { time: false, range: () => [0, steps] },
          y: { range: (_, __, highest) => range ?? [0, 1.05 * highest || 1] },
        },
        axes: [
          { ...axis, size: 28, incrs: WHOLE_STEPS, grid: { show: false } },
          { ...axis, size: 42, grid: { stroke: colour('var(--line)'), width: 1 } },
        ],
        series: [{}, ...series],
      },
      undefined,
      box,
    );
  }

  $effect(() => {
    void dark.current;
    const plot = (chart = Plot && untrack(() => draw(Plot!)));
    return () => plot?.destroy();
  });

  // By their text, since each report of progress brings equal lines for most curves.
  const text = $derived(JSON.stringify(Object.values(lines)));
  $effect(() => {
    const tables = (JSON.parse(text) as Point[][]).map((points): UPlot.AlignedData => [
      points.map(([step]) => step),
      points.map(([, value]) => value),
    ]);
    if (Plot) chart?.setData(Plot.join(tables));
  });
  $effect(() => chart?.setSize({ width, height: HEIGHT }));
</script>

<figure>
  <figcaption class="row spread">
    <h3>{title}</h3>
    <small class="row">
      {#each legend as { name, tint } (name)}
        <span style:--colour={tint}>{name}</span>
      {/each}
    </small>
  </figcaption>
  <div
    bind:this={box}
    bind:clientWidth={width}
    role="img"
    aria-label="{title} by step"
    style:height="{HEIGHT}px"
  ></div>
</figure>

<style>
  span::before {
    content: '';
    display: inline-block;
    width: 0.8rem;
    margin-right: 0.35rem;
    border-top: 2px solid var(--colour);
    vertical-align: middle;
  }
  div {
    overflow: hidden;
  }
</style>
