import type { TrainingEvent } from '../../workers/gpu.ts';
import type { Run, RunPlan } from '../recipe/library.ts';
import { callGpu } from './gpu-worker.ts';
import { library } from './library.svelte.ts';
import { goTo } from './route.svelte.ts';
import { Task } from './task.svelte.ts';

export const newRunId = (): string => Date.now().toString(36);

/** The one run that this tab trains. It goes on whichever screen is shown. */
class Training {
  readonly task = new Task();
  /** The run being trained, or the last one. */
  runId = $state<string>();
  stopping = $state(false);
  /** A trained model that the disk had no room for. */
  unsavedZip = $state.raw<Blob>();

  /** Trains the plan on the train screen. */
  async start(plan: RunPlan): Promise<void> {
    const id = newRunId();
    goTo('train', id);
    await this.run(plan, id);
  }

  /** Stays on this screen. Resolves to the run as it ended, or to nothing if it never began. */
  run = (plan: RunPlan, id = newRunId()): Promise<Run | undefined> => this.#train(id, plan);

  continue = (id: string): Promise<Run | undefined> => this.#train(id);

  stop = (): void => {
    this.stopping = true;
    this.task.cancel();
  };

  isTraining = (id?: string): boolean => this.task.running && this.runId === id;

  async #train(id: string, plan?: RunPlan): Promise<Run | undefined> {
    this.runId = id;
    this.stopping = false;
    this.unsavedZip = undefined;
    // Otherwise the browser may clear stored runs when the disk runs low.
    void navigator.storage?.persist();
    const onEvent = (event: TrainingEvent): void => {
      if ('run' in event) library.update(event.run);
      else this.unsavedZip = event.unsavedZip;
    };
    // The screen stays on, since a laptop that sleeps stops training. A browser may refuse.
    const awake = navigator.wakeLock?.request().catch(() => undefined);
    await this.task.run((signal) =>
      callGpu('train', { id, plan }, { signal, onEvent }).finally(() => library.refresh()),
    );
    await (await awake)?.release();
    return library.runs.find((run) => run.id === id);
  }
}

export const training = new Training();
