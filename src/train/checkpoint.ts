// What a stage keeps so that it can be resumed: its latest state, and its best model so far.
import type { Network, ParameterSpec, Slot } from '../ops/ops.ts';
import type { Variants } from '../ops/tuning/variants.ts';
import type { ModelFolder, Scores, StageMetrics } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import {
  deleteBundle,
  readBundle,
  readRecord,
  writeBundle,
  writeRecord,
  type Bundle,
} from '../store/records.ts';

export interface Progress extends Pick<StageMetrics, 'losses' | 'epochs'> {
  /** Of the training steps alone. */
  tokens: number;
  seconds: number;
  /** Sums come out in another order if these change, so a resumed run keeps them. */
  capacity: number;
  kernels?: { device: string; variants: Variants };
}

export interface Best {
  /** On the dev split. Without one, the best model is the last. */
  scores?: Scores;
  folder: ModelFolder;
}

const STATE: Slot[] = ['weights', 'firstMoments', 'secondMoments'];

const stateOf = (specs: ParameterSpec[]): { name: string; slot: Slot; file: string }[] =>
  specs
    .filter(({ training }) => training)
    .flatMap(({ name }) => STATE.map((slot) => ({ name, slot, file: `${slot} ${name}` })));

export class Checkpoints {
  constructor(private readonly store: KeyValueStore) {}

  /** One tensor at a time, so that saving takes little memory. */
  async saveProgress(progress: Progress, network: Network, specs: ParameterSpec[]): Promise<void> {
    async function* files(): AsyncGenerator<[string, Blob]> {
      for (const { name, slot, file } of stateOf(specs)) {
        const values = await network.read(name, slot);
        // The last step's loss was computed before its update, so it cannot vouch for these.
        if (!values.every(Number.isFinite))
          refuse({ code: 'diverged', step: progress.losses.length });
        yield [file, new Blob([values as Float32Array<ArrayBuffer>])];
      }
    }
    await writeBundle(this.store, 'progress', progress, files());
  }

  readProgress(): Promise<Bundle<Progress> | undefined> {
    return readBundle(this.store, 'progress');
  }

  async restore(
    { files }: Bundle<Progress>,
    network: Network,
    specs: ParameterSpec[],
  ): Promise<void> {
    for (const { name, slot, file } of stateOf(specs)) {
      await network.write(name, new Float32Array(await files.get(file)!.arrayBuffer()), slot);
    }
  }

  saveBest({ scores, folder }: Best): Promise<void> {
    return writeBundle(this.store, 'best', { scores }, folder);
  }

  async readBest(): Promise<Best | undefined> {
    const bundle = await readBundle<Pick<Best, 'scores'>>(this.store, 'best');
    return bundle && { ...bundle.value, folder: bundle.files };
  }

  /** From here on the stage is its best model and its metrics: the optimiser's state goes. */
  async finish(metrics: StageMetrics): Promise<void> {
    await writeRecord(this.store, 'metrics', metrics);
    await deleteBundle(this.store, 'progress');
  }

  async readFinished(): Promise<{ metrics: StageMetrics; folder: ModelFolder } | undefined> {
    const metrics = await readRecord<StageMetrics>(this.store, 'metrics');
    return metrics && { metrics, folder: (await this.readBest())!.folder };
  }
}
