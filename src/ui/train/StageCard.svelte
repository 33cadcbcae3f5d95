<script lang="ts">
  import type { StageProgress } from '../../recipe/library.ts';
  import type { Objective } from '../../recipe/recipe.ts';
  import { formatCount, formatDuration, formatPercent } from '../../recipe/format.ts';
  import { objectiveNames } from '../../recipe/wording.ts';
  import Figures from '../components/Figures.svelte';
  import { splitTitles } from '../data/describe.ts';
  import Curve from './Curve.svelte';
  import ScoreTable from '../components/ScoreTable.svelte';
  import { smoothed, type Point } from './smooth.ts';

  /** A stage may be `done` before its last step. */
  let { objective, stage, done }: { objective: Objective; stage: StageProgress; done: boolean } =
    $props();

  const losses = $derived(smoothed(stage.losses, stage.steps));
  const dev = $derived((done && stage.dev) || stage.evaluations.at(-1)?.scores);
  const devLine = (name: 'loss' | 'f1', scale = 1): Point[] =>
    stage.evaluations.map(({ step, scores }) => [step, scale * (scores[name] ?? 0)]);
</script>

<section class="card" aria-label={objectiveNames[objective]}>
  <h2>{objectiveNames[objective]}</h2>
  <Figures
    figures={[
      objective === 'ner'
        ? ['Dev F1', dev && formatPercent(dev.f1 ?? 0)]
        : ['Dev perplexity', dev?.perplexity?.toFixed(1)],
      ['Loss', losses.at(-1)?.[1].toFixed(3)],
      ['Steps', `${formatCount(stage.losses.length)} / ${formatCount(stage.steps)}`],
      ['Tokens a second', stage.tokensPerSecond ? formatCount(stage.tokensPerSecond) : undefined],
      !done && ['Time left', formatDuration(stage.secondsLeft)],
    ]}
  />
  <div class="columns">
    <Curve
      title="Loss"
      steps={stage.steps}
      lines={{ [splitTitles.train]: losses, [splitTitles.dev]: devLine('loss') }}
    />
    {#if objective === 'ner'}
      <Curve
        title="F1"
        steps={stage.steps}
        lines={{ [splitTitles.dev]: devLine('f1', 100) }}
        range={[0, 100]}
      />
      {#if dev}<ScoreTable caption="Dev scores" scores={dev} />{/if}
      {#if done && stage.test}<ScoreTable caption="Test scores" scores={stage.test} />{/if}
    {/if}
  </div>
</section>
