import type { GpuApi } from '../../workers/gpu.ts';
import type { Run, StoredModel } from '../recipe/library.ts';
import { callGpu } from './gpu-worker.ts';
import { Task } from './task.svelte.ts';

/** The stored models and runs, and the device that trains them. */
class Library {
  engine = $state.raw<Awaited<ReturnType<GpuApi['describeEngine']>>>();
  models = $state.raw<StoredModel[]>([]);
  runs = $state.raw<Run[]>([]);
  loaded = $state(false);
  readonly opening = new Task();
  readonly listing = new Task();

  async open(): Promise<void> {
    await this.refresh();
    this.engine ??= await this.opening.run(() => callGpu('describeEngine', undefined));
  }

  async refresh(): Promise<void> {
    await this.listing.run(async () => {
      ({ models: this.models, runs: this.runs } = await callGpu('listLibrary', undefined));
      this.loaded = true;
    });
  }

  /** Shows a run's progress without reading the store again. */
  update(run: Run): void {
    const others = this.runs.filter(({ id }) => id !== run.id);
    this.runs = [run, ...others].sort((a, b) => b.created - a.created);
  }

  /** A run's models, the last stage's first. */
  modelsOf(run: Run): StoredModel[] {
    return this.models
      .filter((model) => model.run === run.id || run.borrowed?.includes(model.key))
      .reverse();
  }
}

export const library = new Library();
