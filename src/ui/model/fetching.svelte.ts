import { formatBytes } from '../../recipe/format.ts';
import { callGpu } from '../gpu-worker.ts';
import { library } from '../library.svelte.ts';
import { Task } from '../task.svelte.ts';
import { modelChoice } from './model-choice.svelte.ts';

/** A model download. It goes on whichever screen is shown. */
class Fetching {
  readonly task = new Task();
  progress = $state.raw<{ label: string; done?: number; total?: number }>({ label: '' });

  /** Resolves to the stored model's key, or to undefined after a failure or a cancel. */
  async start(id: string): Promise<string | undefined> {
    this.progress = { label: `Asking for ${id}` };
    const choice = { id, baseUrl: modelChoice.baseUrl.trim() };
    return this.task.run((signal) =>
      callGpu('downloadModel', choice, {
        signal,
        onEvent: ({ file, loaded, total }) => {
          const amount = [loaded, total].filter(Boolean).map(formatBytes).join(' / ');
          this.progress = { label: `Downloading ${file}: ${amount}`, done: loaded, total };
        },
      }).finally(() => library.refresh()),
    );
  }
}

export const fetching = new Fetching();
