import type { Comparison, ComparisonDraft } from '../../recipe/comparison.ts';
import { ProblemError } from '../../recipe/problem.ts';
import { callGpu } from '../gpu-worker.ts';
import { library } from '../library.svelte.ts';
import { goTo } from '../route.svelte.ts';
import { Task } from '../task.svelte.ts';
import { newRunId, training } from '../training.svelte.ts';

export const runsOf = ({ entries }: Comparison): Comparison['entries'][number]['runs'] =>
  entries.flatMap(({ runs }) => runs);

/** The stored comparisons, and the one that this tab works through on whichever screen. */
class Comparing {
  list = $state.raw<Comparison[]>();
  /** The one under way, or the last. */
  id = $state<string>();
  readonly listing = new Task();
  readonly queue = new Task();

  async refresh(): Promise<void> {
    await this.listing.run(async () => (this.list = await callGpu('listComparisons', undefined)));
  }

  async start(draft: Omit<ComparisonDraft, 'id'>): Promise<void> {
    const id = newRunId();
    await callGpu('createComparison', { ...draft, id });
    await this.refresh();
    goTo('compare', id);
    void this.continue(this.list!.find((each) => each.id === id)!);
  }

  async continue(comparison: Comparison): Promise<void> {
    const id = (this.id = comparison.id);
    await this.queue.run(async (signal) => {
      await library.refresh();
      for (const { id: runId, plan } of runsOf(comparison).filter(({ trial }) => !trial)) {
        signal.throwIfAborted();
        let run = library.runs.find((each) => each.id === runId);
        if (run?.status !== 'finished') {
          run = await (run ? training.continue(runId) : training.run(plan, runId));
          if (training.task.problem) throw new ProblemError(training.task.problem);
          if (run?.status !== 'finished') return;
        }
        await callGpu('recordTrial', { id, runId }, { signal });
        await this.refresh();
      }
    });
  }

  pause = (): void => {
    this.queue.cancel();
    void training.stop();
  };
}

export const comparing = new Comparing();
