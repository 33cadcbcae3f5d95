// Finds the fastest kernel variants on this device. A candidate is timed only once it has given
// the same results as the default, which the tests hold to the plain definitions.
import type { Gpu } from '../../gpu/device.ts';
import { ProblemError } from '../../recipe/problem.ts';
import { fusedRuntime } from '../fused.ts';
import {
  attentionProbe,
  F16_TOLERANCE,
  F32_TOLERANCE,
  feedForwardProbe,
  mismatches,
  normProbe,
  withProbe,
  type OpenProbe,
  type Probe,
  type Results,
} from './probe.ts';
import { pickVariants, type Candidates, type Variants } from './variants.ts';

type Kind = keyof Variants;

export interface TuningOptions {
  /** Carries on from this. */
  earlier?: Tuning;
  budgetMs?: number;
  /** Windows of the probes: a batch of sentences, with a few long ones. */
  lengths?: number[];
  width?: number;
}

export interface Tuning {
  variants: Variants;
  /** What the default matmuls reached, from which training time is estimated. */
  flopsPerSecond: number;
  /** Candidates that there was no time for. */
  untried: number;
}

/** A challenger must win by more than timing noise. */
const WINNING_RATIO = 0.95;
const TIMINGS = 2;
/** A fast GPU outruns the host on a probe, so its dispatches repeat until a pass takes this long. */
const LEAST_TIMING_MS = 30;

async function timePass(gpu: Gpu, { network, batch, losses }: OpenProbe): Promise<number> {
  let best = Infinity;
  try {
    for (let timings = 0; timings < TIMINGS;) {
      const start = performance.now();
      await network.backward(batch, losses, 0);
      const ms = performance.now() - start;
      if (ms < LEAST_TIMING_MS) gpu.repeats *= Math.ceil(LEAST_TIMING_MS / Math.max(ms, 1));
      else [best, timings] = [Math.min(best, ms / gpu.repeats), timings + 1];
    }
    return best;
  } finally {
    gpu.repeats = 1;
  }
}

function trial(gpu: Gpu, variants: Variants, probe: Probe, wanted?: Results) {
  return withProbe(fusedRuntime(gpu, variants), probe, async (opened) => {
    const found = await opened.results();
    const tolerance = variants.forward.half ? F16_TOLERANCE : F32_TOLERANCE;
    const isWrong = wanted && mismatches(found, wanted, tolerance).length > 0;
    return { found, ms: isWrong ? Infinity : await timePass(gpu, opened) };
  });
}

export async function autotune(
  gpu: Gpu,
  candidates: Candidates,
  options: TuningOptions = {},
): Promise<Tuning> {
  const {
    earlier,
    budgetMs = 5000,
    width = 384,
    lengths = [255, ...Array<number>(12).fill(31)],
  } = options;
  const matmuls = feedForwardProbe(lengths, width, 4 * width);
  const probes: Record<Kind, Probe> = {
    forward: matmuls,
    inputGradient: matmuls,
    weightGradient: matmuls,
    attention: attentionProbe(lengths, 6, width / 6),
    team: normProbe(lengths, width),
  };
  const defaults = earlier?.variants ?? pickVariants(candidates);
  const winners = { ...defaults };
  const deadline = performance.now() + budgetMs;
  const baselines = new Map([[matmuls, await trial(gpu, defaults, matmuls)]]);
  const bestMs: Partial<Record<Kind, number>> = {};
  // Every kind gets its second candidate before any gets its third, in case time runs out.
  const challengers = (Object.keys(probes) as Kind[])
    .flatMap((kind) => candidates[kind].map((variant, rank) => ({ kind, variant, rank })).slice(1))
    .sort((a, b) => a.rank - b.rank)
    .slice(earlier ? -earlier.untried : 0);

  let [longestMs, tried] = [0, 0];
  for (const { kind, variant } of challengers) {
    const start = performance.now();
    if (start + longestMs >= deadline) break;
    tried++;
    const probe = probes[kind];
    if (!baselines.has(probe)) baselines.set(probe, await trial(gpu, defaults, probe));
    const baseline = baselines.get(probe)!;
    try {
      const { ms } = await trial(gpu, { ...defaults, [kind]: variant }, probe, baseline.found);
      if (ms < WINNING_RATIO * (bestMs[kind] ?? baseline.ms)) {
        Object.assign(winners, { [kind]: variant });
        bestMs[kind] = ms;
      }
    } catch (error) {
      // A driver that cannot compile a candidate has only ruled that one out.
      if (!(error instanceof ProblemError)) throw error;
    }
    longestMs = Math.max(longestMs, performance.now() - start);
  }
  const tokens = lengths.reduce((sum, length) => sum + length);
  // Two layers of width x 4 width, three products each, two operations a term.
  const flops = tokens * 48 * width ** 2;
  const flopsPerSecond = (1000 * flops) / baselines.get(matmuls)!.ms;
  // A device too slow for even one trial would otherwise spend the budget at every start.
  return { variants: winners, flopsPerSecond, untried: tried > 0 ? challengers.length - tried : 0 };
}
