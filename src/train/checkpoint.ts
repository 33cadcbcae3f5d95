// What a stage keeps so that it can be resumed: its latest state, and its best model so far.
import { allFinite } from '../model-files/floats.ts';
import type { Network, ParameterSpec, Slot } from '../ops/ops.ts';
import type { Variants } from '../ops/tuning/variants.ts';
import type { ModelFolder, Scores, StageMetrics } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import type { Stage } from '../recipe/recipe.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import {
  deleteBundle,
  openBundle,
  readBundle,
  readRecord,
  writeBundle,
  writeRecord,
  type OpenBundle,
} from '../store/records.ts';
import type { Difficulty } from './difficulty.ts';
import type { Pins } from './pins.ts';

/** The settings that a time budget or a later release's defaults could settle differently. */
export type Schedule = Pick<
  Stage,
  'epochs' | 'maxSteps' | 'learningRate' | 'layerDecay' | 'headRate'
>;

export const scheduleOf = ({
  epochs,
  maxSteps,
  learningRate,
  layerDecay,
  headRate,
}: Schedule): Schedule => ({ epochs, maxSteps, learningRate, layerDecay, headRate });

export interface Progress extends Pick<StageMetrics, 'losses' | 'epochs'> {
  /** Of the training steps alone. */
  tokens: number;
  seconds: number;
  /** Sums come out in another order if these change, so a resumed run keeps them. */
  capacity: number;
  kernels?: { device: string; variants: Variants };
  schedule?: Schedule;
  difficulty?: Difficulty;
}

export interface Best {
  /** On the dev split. Without one, the best model is the last. */
  scores?: Scores;
  folder: ModelFolder;
}

/** A step's loss is computed before its update, so it cannot vouch for the weights after it. */
export const finite = (values: Float32Array, step: number): Float32Array =>
  allFinite(values) ? values : refuse({ code: 'diverged', step });

const STATE: Slot[] = ['weights', 'firstMoments', 'secondMoments'];

const stateOf = (specs: ParameterSpec[]): { name: string; slot: Slot; file: string }[] =>
  specs
    .filter(({ training }) => training)
    .flatMap(({ name }) => STATE.map((slot) => ({ name, slot, file: `${slot} ${name}` })));

export class Checkpoints {
  constructor(private readonly store: KeyValueStore) {}

  /** One tensor at a time, so that saving takes little memory. */
  async saveProgress(
    progress: Progress,
    network: Network,
    specs: ParameterSpec[],
    pins?: Pins,
  ): Promise<void> {
    async function* files(): AsyncGenerator<[string, Blob]> {
      yield* pins ?? [];
      for (const { name, slot, file } of stateOf(specs)) {
        const values = finite(await network.read(name, slot), progress.losses.length);
        yield [file, new Blob([values as Float32Array<ArrayBuffer>])];
      }
    }
    await writeBundle(this.store, 'progress', progress, files());
  }

  readProgress(): Promise<OpenBundle<Progress> | undefined> {
    return openBundle(this.store, 'progress');
  }

  async restore(
    saved: OpenBundle<Progress>,
    network: Network,
    specs: ParameterSpec[],
  ): Promise<void> {
    for (const { name, slot, file } of stateOf(specs)) {
      const blob = await saved.file(file);
      await network.write(name, new Float32Array(await blob.arrayBuffer()), slot);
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
  async finish(metrics: StageMetrics, schedule: Schedule, additions: ModelFolder): Promise<void> {
    await writeBundle(this.store, 'ending', schedule, additions);
    await writeRecord(this.store, 'metrics', metrics);
    await deleteBundle(this.store, 'progress');
  }

  async readFinished(): Promise<
    { metrics: StageMetrics; folder: ModelFolder; schedule?: Schedule } | undefined
  > {
    const metrics = await readRecord<StageMetrics>(this.store, 'metrics');
    if (!metrics) return undefined;
    const ending = await readBundle<Schedule>(this.store, 'ending');
    const folder = new Map([...(await this.readBest())!.folder, ...(ending?.files ?? [])]);
    return { metrics, folder, schedule: ending?.value };
  }
}
