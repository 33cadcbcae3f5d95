// Times training steps on made-up batches, so that anyone can measure their own GPU.
import { flopsPerToken } from '../encoder/cost.ts';
import { toArchitecture } from '../model-files/config.ts';
import { families } from '../model-files/families.ts';
import type { Architecture, Head } from '../recipe/architecture.ts';
import type { BenchmarkResult } from '../recipe/events.ts';
import { hash } from '../recipe/random.ts';
import { tagNames } from '../tokenize/tags.ts';
import { openTrialRun } from '../train/trial-run.ts';
import type { Engine } from './engine.ts';

const common = { num_hidden_layers: 12, max_position_embeddings: 512 };
const vocabulary = { vocabularySize: 21_128 };

/** The sizes of the Chinese models of these names. */
export const BENCHMARK_MODELS = {
  'ELECTRA-small': toArchitecture(
    families.electra,
    {
      hidden_size: 256,
      embedding_size: 128,
      ...common,
      num_attention_heads: 4,
      intermediate_size: 1024,
    },
    vocabulary,
  ),
  'BERT-base': toArchitecture(
    families.bert,
    { hidden_size: 768, ...common, num_attention_heads: 12, intermediate_size: 3072 },
    vocabulary,
  ),
};

const WORK = [
  { model: 'ELECTRA-small', windows: 16, length: 32 },
  { model: 'ELECTRA-small', windows: 4, length: 256 },
  { model: 'BERT-base', windows: 16, length: 32 },
] as const;
const HEAD: Head = { objective: 'ner', tags: tagNames(['PER', 'ORG', 'LOC', 'MISC']) };
const MEASURE_MS = 2000;
/** After the first row, work is left out if one step of it would take longer than this. */
const LONGEST_STEP_SECONDS = 4;

async function timeSteps(
  { runtime }: Engine,
  architecture: Architecture,
  { windows, length }: (typeof WORK)[number],
  signal: AbortSignal,
): Promise<{ tokensPerSecond: number; peakGpuBytes: number }> {
  const tokens = windows * length;
  runtime.takePeakBytes();
  const { network, step } = await openTrialRun(runtime, architecture, HEAD, {
    wanted: tokens,
    least: length,
  });
  try {
    const batch = Array.from({ length: windows }, (_, window) => {
      const ids = Array.from({ length }, (_, at) => hash(window, at) % architecture.vocabularySize);
      return { ids, labels: ids.map((id) => id % 9) };
    });
    await step(batch);
    const start = performance.now();
    let steps = 0;
    do {
      signal.throwIfAborted();
      // Two at a time, as in training.
      steps += (await Promise.all([step(batch), step(batch)])).length;
    } while (performance.now() - start < MEASURE_MS);
    const tokensPerSecond = (1000 * steps * tokens) / (performance.now() - start);
    return { tokensPerSecond, peakGpuBytes: runtime.takePeakBytes() };
  } finally {
    network.dispose();
  }
}

export async function runBenchmark(engine: Engine, signal: AbortSignal): Promise<BenchmarkResult> {
  const rows: BenchmarkResult['rows'] = [];
  for (const work of WORK) {
    const architecture = BENCHMARK_MODELS[work.model];
    const gflopsPerToken = flopsPerToken(architecture, { windowLength: work.length }) / 1e9;
    const stepGflops = gflopsPerToken * work.windows * work.length;
    if (rows.length > 0 && stepGflops / rows[0].gflops > LONGEST_STEP_SECONDS) continue;
    const measured = await timeSteps(engine, architecture, work, signal);
    const name = `NER, ${work.model}, ${work.windows} x ${work.length}`;
    rows.push({ work: name, gflops: gflopsPerToken * measured.tokensPerSecond, ...measured });
  }
  return { device: engine.device, rows };
}
