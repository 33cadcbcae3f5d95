import type { Rules, WordList } from '../../recipe/review.ts';
import { MeasuredTask } from './measured-task.svelte.ts';

/** A search for entities in a whole corpus. It goes on, and is kept, whichever screen is shown. */
class Finding {
  readonly task = new MeasuredTask();
  by = $state<'model' | 'words'>('model');
  words = $state.raw<WordList & { name: string }>();
  matchCase = $state(true);
  /** What the worker now holds. */
  found = $state.raw<{ corpus: string; labeller: string; types: string[]; scored: boolean }>();
  /** As typed. An emptied number field holds null. */
  rules = $state<Omit<Rules, 'denyList' | 'keepTypes'> & { denied: string; dropped: string[] }>({
    denied: '',
    dropped: [],
  });
}

export const finding = new Finding();
