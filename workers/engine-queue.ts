// The worker's one engine, lent to one job at a time.
import wasm from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url';
import wasmSimd from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import wasmThreaded from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-threaded-simd.wasm?url';
import type { StoredModel } from '../src/recipe/library.ts';
import { refuse, toProblem } from '../src/recipe/problem.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import { openEngine, type Engine } from '../src/workflows/engine.ts';
import { readModel } from '../src/workflows/model-library.ts';
import { openPredictor, type Predictor } from '../src/workflows/predictor.ts';

const wasmPaths = {
  'tfjs-backend-wasm.wasm': wasm,
  'tfjs-backend-wasm-simd.wasm': wasmSimd,
  'tfjs-backend-wasm-threaded-simd.wasm': wasmThreaded,
};

export class EngineQueue {
  #engine?: Promise<Engine>;
  #hadGpu = false;
  #last: Promise<unknown> = Promise.resolve();
  /** Kept loaded between predictions, so that each costs only its forward pass. */
  #loaded?: { model: StoredModel; predictor: Predictor };

  constructor(private readonly store: KeyValueStore) {}

  engine(): Promise<Engine> {
    return (this.#engine ??= this.#open());
  }

  withEngine<Result>(
    signal: AbortSignal,
    job: (engine: Engine) => Promise<Result>,
  ): Promise<Result> {
    return this.#inTurn(signal, (engine) => {
      this.#unload();
      return job(engine);
    });
  }

  withPredictor<Result>(
    signal: AbortSignal,
    model: StoredModel,
    job: (predictor: Predictor) => Promise<Result>,
  ): Promise<Result> {
    return this.#inTurn(signal, async (engine) => {
      // A continued run stores a newer model under the same key.
      if (this.#loaded?.model.key !== model.key || this.#loaded.model.created !== model.created) {
        this.#unload();
        const predictor = await openPredictor(engine, await readModel(this.store, model.key));
        this.#loaded = { model, predictor };
      }
      return job(this.#loaded.predictor);
    });
  }

  async #open(): Promise<Engine> {
    const engine = await openEngine({ gpu: navigator.gpu, wasmPaths, store: this.store });
    // A GPU that is being reset is absent for a while. A run must not move to the processor then.
    if (engine.device.gpu !== 'none') this.#hadGpu = true;
    else if (this.#hadGpu) refuse({ code: 'gpu-gone' });
    return engine;
  }

  #unload(): void {
    this.#loaded?.predictor.dispose();
    this.#loaded = undefined;
  }

  #inTurn<Result>(signal: AbortSignal, job: (engine: Engine) => Promise<Result>): Promise<Result> {
    const result = this.#last.then(async () => {
      signal.throwIfAborted();
      return job(await this.engine());
    });
    this.#last = result.catch((error) => {
      // After a driver reset or a sleep the device is gone, and the next job opens a new one.
      if (['gpu-failed', 'gpu-gone'].includes(toProblem(error).code))
        this.#engine = this.#loaded = undefined;
    });
    return result;
  }
}
