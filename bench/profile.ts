// Where a training step's time goes: records its dispatches, then replays each kernel alone.
//   npm run bench:profile -- [ELECTRA-small|BERT-base] [ner|mlm] [WINDOWS] [LENGTH] [CANDIDATE]
import { nodeGpu } from '../src/cli/dawn.ts';
import { openGpu, type Gpu } from '../src/gpu/device.ts';
import { fusedRuntime } from '../src/ops/fused.ts';
import { candidatesFor, pickVariants } from '../src/ops/tuning/variants.ts';
import type { Head } from '../src/recipe/architecture.ts';
import { openTrialRun } from '../src/train/trial-run.ts';
import { BENCHMARK_MODELS } from '../src/workflows/benchmark.ts';
import { randomBatch } from './batches.ts';

const [model = 'ELECTRA-small', objective = 'ner', ...sizes] = process.argv.slice(2);
const [windows = 16, length = 32, candidate = 0] = sizes.map(Number);
const architecture = BENCHMARK_MODELS[model as keyof typeof BENCHMARK_MODELS];
const head: Head =
  objective === 'mlm' ? { objective } : { objective: 'ner', tags: ['O', 'B-X', 'I-X'] };
const gpu = (await openGpu(await nodeGpu()))!;

/** A software GPU is timed by processor time, which other programs disturb less. */
async function milliseconds(work: () => unknown): Promise<number> {
  const clock = () =>
    gpu.info.gpu === 'software'
      ? (process.cpuUsage().user + process.cpuUsage().system) / 1000
      : performance.now();
  const start = clock();
  await work();
  gpu.submit();
  await gpu.device.queue.onSubmittedWorkDone();
  return clock() - start;
}

const runtime = fusedRuntime(gpu, pickVariants(candidatesFor(gpu), candidate));
const trial = await openTrialRun(runtime, architecture, head, {
  wanted: windows * length,
  least: length,
});
const batch = randomBatch(Array(windows).fill(length), architecture, head);
const step = () => trial.step(batch);
await step();

const recorded = new Map<object, Parameters<Gpu['dispatch']>[]>();
const dispatch = gpu.dispatch.bind(gpu);
gpu.dispatch = (...call) => {
  recorded.set(call[0], [...(recorded.get(call[0]) ?? []), call]);
  dispatch(...call);
};
const stepMs = await milliseconds(step);

// One pass of a kernel on hardware is shorter than the wait for its result.
gpu.repeats = gpu.info.gpu === 'hardware' ? 20 : 1;
const rows = [];
for (const calls of recorded.values()) {
  const [{ pipeline }, { matrices }] = calls[0];
  const ms = await milliseconds(() => calls.forEach((call) => dispatch(...call)));
  const shapes = matrices.slice(0, 3).map(({ rows, columns }) => `${rows}x${columns}`);
  rows.push({
    kernel: pipeline.label,
    shapes: shapes.join(' '),
    dispatches: calls.length,
    ms: +(ms / gpu.repeats).toFixed(2),
  });
}
console.table(rows.sort((a, b) => b.ms - a.ms));
console.log(
  `${gpu.info.name}: ${stepMs.toFixed(0)} ms a step, ${(gpu.peakBytes / 1e6).toFixed(0)} MB`,
);
process.exit(0);
