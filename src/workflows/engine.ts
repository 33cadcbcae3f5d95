// Chooses what computes: fused kernels tuned to the GPU, or without one the plain definitions.
import { openGpu, type Gpu } from '../gpu/device.ts';
import { fusedRuntime } from '../ops/fused.ts';
import type { Runtime } from '../ops/ops.ts';
import { plainRuntime } from '../ops/plain.ts';
import { autotune, type Tuning } from '../ops/tuning/autotune.ts';
import { candidatesFor, pickVariants } from '../ops/tuning/variants.ts';
import type { DeviceInfo } from '../recipe/events.ts';
import type { Problem } from '../recipe/problem.ts';
import { hash } from '../recipe/random.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { readRecord, writeRecord } from '../store/records.ts';
import type { StageContext } from '../train/loop.ts';

/** One to a process or worker, running one job at a time. */
export interface Engine extends Pick<StageContext, 'runtimeFor'> {
  device: DeviceInfo;
  notice?: Problem;
  runtime: Runtime;
  /** What time estimates assume. */
  flopsPerSecond: number;
}

export interface EngineOptions {
  gpu: GPU | undefined;
  /** Where the WebAssembly backend's files are, by name. */
  wasmPaths?: Record<string, string>;
  /** Remembers what the autotuner found. */
  store?: KeyValueStore;
}

/** Round figures for two processor cores. */
const CPU_FLOPS = { wasm: 12e9, narrowVectors: 6e9, wideVectors: 40e9 };

async function tuningFor(gpu: Gpu, store: KeyValueStore | undefined): Promise<Tuning> {
  const candidates = candidatesFor(gpu);
  if (gpu.info.gpu === 'software') {
    // Compiling the other candidates would take a software GPU longer than most runs gain.
    const flopsPerSecond = gpu.subgroupSize >= 8 ? CPU_FLOPS.wideVectors : CPU_FLOPS.narrowVectors;
    return { variants: pickVariants(candidates), flopsPerSecond, untried: 0 };
  }
  const key = `tuning/${hash(gpu.info.name, JSON.stringify(candidates))}`;
  const earlier = store && (await readRecord<Tuning>(store, key));
  if (earlier?.untried === 0) return earlier;
  const tuning = await autotune(gpu, candidates, { earlier });
  // A full disk must not keep anyone from predicting: it only means tuning again next time.
  if (store) await writeRecord(store, key, tuning).catch(() => {});
  return tuning;
}

export async function openEngine(options: EngineOptions): Promise<Engine> {
  const gpu = await openGpu(options.gpu);
  if (!gpu) {
    const runtime = await plainRuntime(options.wasmPaths);
    return {
      device: { name: 'WebAssembly', gpu: 'none' },
      notice: { code: 'no-webgpu' },
      runtime,
      flopsPerSecond: CPU_FLOPS.wasm,
      runtimeFor: () => ({ runtime, kernels: undefined }),
    };
  }
  const { variants, flopsPerSecond } = await tuningFor(gpu, options.store);
  const device = gpu.info;
  return {
    device,
    runtime: fusedRuntime(gpu, variants),
    flopsPerSecond,
    runtimeFor(pinned) {
      const kernels = pinned?.device === device.name ? pinned : { device: device.name, variants };
      return { runtime: fusedRuntime(gpu, kernels.variants), kernels };
    },
  };
}
