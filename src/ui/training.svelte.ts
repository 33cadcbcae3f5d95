import type { TrainingEvent } from '../../workers/gpu.ts';
import type { Run, RunPlan } from '../recipe/library.ts';
import { callGpu } from './gpu-worker.ts';
import { library } from './library.svelte.ts';
import { withRecovery } from './recovery.ts';
import { goTo } from './route.svelte.ts';
import { stayAwake } from './stay-awake.ts';
import { Task } from './task.svelte.ts';

export const newRunId = (): string => Date.now().toString(36);

const stepsDone = (run?: Run): number =>
  run?.stages.reduce((sum, { losses }) => sum + losses.length, 0) ?? 0;

/** The one run that this tab trains. It goes on whichever screen is shown. */
class Training {
  readonly task = new Task();
  /** The run being trained, or the last one. */
  runId = $state<string>();
  stopping = $state(false);
  /** How often that run has gone back to its checkpoint after a fault. */
  recoveries = $state(0);
  /** A trained model that the disk had no room for. */
  unsavedZip = $state.raw<Blob>();
  #ended?: Promise<void>;

  /** Trains the plan on the train screen. */
  async start(plan: RunPlan): Promise<void> {
    const id = newRunId();
    goTo('train', id);
    await this.run(plan, id);
  }

  /** Stays on this screen. Resolves to the run as it ended, or to nothing if it never began. */
  run = (plan: RunPlan, id = newRunId()): Promise<Run | undefined> => this.#train(id, plan);

  continue = (id: string): Promise<Run | undefined> => this.#train(id);

  /** Resolves once the run has saved what it can. */
  stop = async (): Promise<void> => {
    this.stopping = true;
    this.task.cancel();
    await this.#ended;
  };

  isTraining = (id?: string): boolean => this.task.running && this.runId === id;

  async #train(id: string, plan?: RunPlan): Promise<Run | undefined> {
    Object.assign(this, { runId: id, stopping: false, recoveries: 0 });
    // Otherwise the browser may clear stored runs when the disk runs low.
    void navigator.storage?.persist();
    this.#ended = this.task.run((signal) =>
      stayAwake(() => this.#follow(id, plan, signal)).finally(() => library.refresh()),
    );
    await this.#ended;
    return library.runs.find((run) => run.id === id);
  }

  #follow(id: string, plan: RunPlan | undefined, signal: AbortSignal): Promise<void> {
    let latest: Run | undefined;
    const attempt = (): Promise<void> => {
      let stepping = false;
      const onEvent = (event: TrainingEvent): void => {
        if ('unsavedZip' in event) this.unsavedZip = event.unsavedZip;
        else {
          stepping ||= stepsDone(event.run) > stepsDone(latest ?? event.run);
          latest = event.run;
          // Its end shows with the next listing, which has its models too.
          if (latest.status === 'running') library.update(latest);
        }
      };
      // Preparing a large corpus, or scoring without a GPU, rightly keeps the worker busy for long.
      const mustAnswer = (): boolean => stepping && latest?.device?.gpu !== 'none';
      // Once the run has been heard of it is stored, and a retry continues it.
      const input = { id, plan: latest ? undefined : plan };
      return callGpu('train', input, { signal, onEvent, mustAnswer });
    };
    return withRecovery(attempt, {
      signal,
      progress: () => stepsDone(latest),
      onRetry: () => this.recoveries++,
    });
  }
}

export const training = new Training();
