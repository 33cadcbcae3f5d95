import { SvelteMap } from 'svelte/reactivity';
import type { CorpusSummary } from '../../recipe/corpus.ts';
import type { Span } from '../../recipe/document.ts';
import type { StoredModel } from '../../recipe/library.ts';
import { toProblem, type Problem } from '../../recipe/problem.ts';
import type { ReviewQueue } from '../../recipe/review.ts';
import { corpora } from '../data/corpora.svelte.ts';
import { callData } from '../data/data-worker.ts';
import { callGpu } from '../gpu-worker.ts';
import { Task } from '../task.svelte.ts';
import { Editor } from './editor.svelte.ts';

/** One corpus's queue, open in the editor, and the storing of its edits. */
export class ReviewSession {
  opened = $state.raw<ReviewQueue & { editor: Editor }>();
  /** In the order of their keys. */
  types = $state.raw<string[]>([]);
  saveProblem = $state.raw<Problem>();
  readonly opening = new Task();
  readonly ranking = new Task();
  readonly versioning = new Task();
  /** Edits by text. One that could not be stored stays here, and is tried again with the next. */
  readonly unsaved = new SvelteMap<string, Span[] | undefined>();

  constructor(private readonly corpus: CorpusSummary) {
    this.addTypes(corpus.health.types.map(({ label }) => label));
  }

  addTypes(types: string[]): void {
    for (const type of types) if (!this.types.includes(type)) this.types = [...this.types, type];
  }

  async open(): Promise<void> {
    await this.opening.run(async () => {
      await this.#flush();
      const queue = await callData('openQueue', this.corpus.id);
      const spans = queue.items.flatMap(({ edited = [], predicted = [] }) =>
        edited.concat(predicted),
      );
      this.addTypes(spans.map(({ label }) => label).sort());
      const editor = new Editor(queue.items, ({ text }, edited) => {
        this.unsaved.set(text, edited);
        void this.save();
      });
      this.opened = { ...queue, editor };
    });
  }

  async rank(model: StoredModel): Promise<void> {
    await this.ranking.measure(async (call) => {
      await callGpu('rank', { id: this.corpus.id, model }, call);
      await this.open();
    });
  }

  save = (): Promise<unknown> =>
    this.#flush().catch((error) => (this.saveProblem = toProblem(error)));

  saveVersion(): Promise<CorpusSummary | undefined> {
    return this.versioning.run(async () => {
      await this.#flush();
      const version = await callData('saveVersion', this.corpus.id);
      corpora.add(version);
      return version;
    });
  }

  async #flush(): Promise<void> {
    const saves = [...this.unsaved].map(async ([text, spans]) => {
      await callData('saveEdit', { id: this.corpus.id, text, spans });
      if (this.unsaved.get(text) === spans) this.unsaved.delete(text);
    });
    await Promise.all(saves);
    this.saveProblem = undefined;
  }
}
