import type { Problem } from './problem.ts';
import type { Objective, StageSettings } from './recipe.ts';

/** A Transformers model folder: its files by name. */
export type ModelFolder = Map<string, Blob>;

export interface SpanScores {
  precision: number;
  recall: number;
  f1: number;
  /** Gold entities. */
  support: number;
}

/** Field names are those of `metrics.json`. MLM gives `perplexity`; NER gives the rest. */
export interface Scores extends Partial<SpanScores> {
  loss: number;
  perplexity?: number;
  accuracy?: number;
  by_label?: Record<string, SpanScores>;
}

export interface StageMetrics {
  objective: Objective;
  steps: number;
  losses: number[];
  /** Of the training steps alone. */
  seconds: number;
  tokens_per_second: number;
  peak_gpu_bytes: number;
  /** Dev scores after each epoch. */
  epochs: (Scores & { step: number })[];
  dev?: Scores;
  test?: Scores;
}

/** `metrics.json`: the last stage's figures, with those of the stages before it. */
export interface Metrics extends StageMetrics {
  version: 1;
  device: string;
  earlier_stages: StageMetrics[];
}

export interface DeviceInfo {
  name: string;
  /** `software` is WebGPU emulated on the CPU; `none` is the WebAssembly fallback. */
  gpu: 'hardware' | 'software' | 'none';
}

/** What a run is expected to take, before it starts. */
export interface Estimate {
  settings: StageSettings;
  steps: number;
  seconds: number;
  gpuBytes: number;
}

export type Activity =
  | 'tuning'
  | 'selecting'
  | 'pacing'
  | 'tokenizing'
  | 'loading'
  | 'warming-head'
  | 'evaluating'
  | 'saving';

/** `stage` counts from 0 in `recipe.stages`; `step` counts finished steps in that stage. */
export type RunEvent =
  | { type: 'activity'; activity: Activity; done?: number; total?: number }
  | { type: 'notice'; problem: Problem }
  | { type: 'stage'; stage: number; objective: Objective; estimate: Estimate; resumedAt: number }
  | {
      type: 'step';
      stage: number;
      step: number;
      steps: number;
      loss: number;
      tokensPerSecond: number;
      secondsLeft: number;
    }
  | { type: 'evaluation'; stage: number; step: number; split: 'dev' | 'test'; scores: Scores }
  | { type: 'checkpoint'; stage: number; step: number }
  /** The model of a stage that another stage follows. `key` names whatever decided it, for reuse. */
  | {
      type: 'stage-model';
      stage: number;
      folder: ModelFolder;
      metrics: Metrics;
      key: string;
      reused: boolean;
    }
  /** The last event. A stopped run gives its best model so far and can be resumed. */
  | { type: 'finished'; stopped: boolean; folder: ModelFolder; metrics: Metrics };

export interface MaskFilling {
  token: string;
  probability: number;
}

export interface BenchmarkResult {
  device: DeviceInfo;
  rows: { work: string; tokensPerSecond: number; gflops: number; peakGpuBytes: number }[];
}
