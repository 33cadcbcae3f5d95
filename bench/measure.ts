// Times one contestant on one job. Runs alone in a Node process or in a Chromium page.
import type { Batch, OpenContestant, Setup } from './contestant.ts';
import { startMeter } from './meter.ts';
import { randomWeights } from './weights.ts';

export interface Job extends Omit<Setup, 'gpu' | 'weights'> {
  contestant: keyof typeof contestants | 'Trainer';
  where: 'dawn' | 'chromium' | 'wasm';
  /** Timed steps on each batch, after one that is not timed. */
  steps: number;
}

/** One step on one batch. */
export interface Sample {
  seconds: number;
  loss?: number;
  dispatches?: number;
  hostSeconds?: number;
}

export interface Measurement {
  device: string;
  /** The timed samples of each batch. */
  samples: Sample[][];
  peakBytes?: number;
}

const contestants = {
  Tagsmith: () => import('./tagsmith.ts'),
  'TensorFlow.js': () => import('./peers/tfjs.ts'),
  'jax-js': () => import('./peers/jax.ts'),
  'transformers.js': () => import('./peers/transformers-js.ts'),
} satisfies Record<string, () => Promise<{ open: OpenContestant }>>;

async function adapterName(gpu: GPU): Promise<string> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('There is no WebGPU adapter.');
  const { description, vendor, architecture } = adapter.info;
  return description || `${vendor} ${architecture}`;
}

export async function measure(job: Job, gpu: GPU | undefined): Promise<Measurement> {
  const device = gpu ? await adapterName(gpu) : 'WebAssembly';
  const meter = gpu && startMeter();
  const { open } = await contestants[job.contestant as keyof typeof contestants]();
  const contestant = await open({
    ...job,
    gpu,
    weights: randomWeights(job.architecture, job.head),
  });

  async function sample(batch: Batch): Promise<Sample> {
    if (meter) meter.dispatches = 0;
    const start = performance.now();
    const result = await (job.training ? contestant.step!(batch) : contestant.predict!(batch));
    return {
      seconds: (performance.now() - start) / 1000,
      loss: job.training ? (result as number) : undefined,
      dispatches: meter?.dispatches,
      hostSeconds: meter && (meter.lastSubmit - start) / 1000,
    };
  }

  const samples: Sample[][] = [];
  for (const batch of job.batches) {
    await sample(batch);
    samples.push([]);
    for (let step = 0; step < job.steps; step++) samples.at(-1)!.push(await sample(batch));
  }
  return { device, samples, peakBytes: meter?.peakBytes };
}
