import type { CorpusSummary } from '../../recipe/corpus.ts';
import type { Rules, WordList } from '../../recipe/review.ts';
import { Task } from '../task.svelte.ts';

/** A search for entities in a whole corpus. It goes on, and is kept, whichever screen is shown. */
class Finding {
  readonly task = new Task();
  by = $state<'model' | 'words'>('model');
  words = $state.raw<WordList & { name: string }>();
  matchCase = $state(true);
  /** What the worker now holds. */
  found = $state.raw<{
    corpus: CorpusSummary;
    labeller: string;
    types: string[];
    scored: boolean;
  }>();
  /** As typed. An emptied number field holds null. */
  rules = $state<Omit<Rules, 'denyList' | 'keepTypes'> & { denied: string; dropped: string[] }>({
    denied: '',
    dropped: [],
  });
}

export const finding = new Finding();
