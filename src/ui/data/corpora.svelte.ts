import type { DataApi } from '../../../workers/data.ts';
import {
  newCorpusId,
  type CorpusSummary,
  type InputFile,
  type ReadOptions,
} from '../../recipe/corpus.ts';
import { library } from '../library.svelte.ts';
import { Task, type Call } from '../task.svelte.ts';
import { callData } from './data-worker.ts';

const SELECTED_KEY = 'tagsmith-corpus';

/** A warning, if an unfinished run needs the corpus as it is. */
export function strandedRun(id: string): string | undefined {
  const run = library.runs.find((run) => run.status !== 'finished' && run.corpusIds.includes(id));
  return run && `The unfinished run "${run.name}" can then no longer be resumed.`;
}

/** The stored corpora, the one in view, and the import under way. */
class Corpora {
  list = $state.raw<CorpusSummary[]>([]);
  loaded = $state(false);
  /** Files that could not be read. They are kept, to be tried again with other options. */
  refused = $state.raw<{ files: InputFile[]; options: ReadOptions }>();
  /** The share read so far, or the bytes received while downloading. */
  progress = $state.raw<{ share?: number; bytes?: number }>({});
  readonly listing = new Task();
  readonly importing = new Task();
  #selectedId = $state(localStorage.getItem(SELECTED_KEY));

  get selected(): CorpusSummary | undefined {
    return this.list.find(({ id }) => id === this.#selectedId) ?? this.list.at(0);
  }

  select(id: string): void {
    localStorage.setItem(SELECTED_KEY, (this.#selectedId = id));
  }

  /** Lists and selects a corpus that a worker has stored. */
  add(summary: CorpusSummary): void {
    this.list = [summary, ...this.list.filter(({ id }) => id !== summary.id)];
    this.select(summary.id);
  }

  async refresh(): Promise<void> {
    await this.listing.run(async () => (this.list = await callData('list', undefined)));
    this.loaded = true;
  }

  /** Resolves to the new corpus, which is then selected, or to undefined on failure. */
  importFiles(files: InputFile[], options: ReadOptions = {}): Promise<CorpusSummary | undefined> {
    return this.#import((call) => this.#read(files, options, call));
  }

  importUrl(source: Parameters<DataApi['download']>[0]): Promise<CorpusSummary | undefined> {
    return this.#import(async (call) => {
      const onEvent = (bytes: number): unknown => (this.progress = { bytes });
      return this.#read([await callData('download', source, { ...call, onEvent })], {}, call);
    });
  }

  async readAgain(id: string, options: ReadOptions): Promise<void> {
    const warning = strandedRun(id);
    if (warning && !confirm(`Read the corpus again? ${warning}`)) return;
    await this.#import((call) => callData('readAgain', { id, options }, call));
  }

  async delete(id: string): Promise<void> {
    await this.listing.run(async () => {
      await callData('delete', id);
      this.list = this.list.filter((corpus) => corpus.id !== id);
    });
  }

  async #read(files: InputFile[], options: ReadOptions, call: Call): Promise<CorpusSummary> {
    try {
      return await callData('import', { id: newCorpusId(), files, options }, call);
    } catch (error) {
      if (!call.signal.aborted) this.refused = { files, options };
      throw error;
    }
  }

  #import(work: (call: Call) => Promise<CorpusSummary>): Promise<CorpusSummary | undefined> {
    this.refused = undefined;
    this.progress = {};
    return this.importing.run(async (signal) => {
      const summary = await work({ signal, onEvent: (share) => (this.progress = { share }) });
      this.add(summary);
      return summary;
    });
  }
}

export const corpora = new Corpora();
void corpora.refresh();
