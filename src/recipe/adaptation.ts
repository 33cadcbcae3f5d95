// The ways to adapt a model before NER, from "Don't Stop Pretraining" (Gururangan et al., 2020).
import type { ReadOptions } from './corpus.ts';
import type { Stage } from './recipe.ts';

export type OtherText = 'domain' | 'curated';

/** An MLM stage on the labelled corpus's own text (`task`), or on another corpus. */
interface AdaptationStage extends Pick<Stage, 'taskText'> {
  text: 'task' | OtherText;
  select?: NonNullable<Stage['select']>['method'];
}

export type Adaptation = 'none' | 'tapt' | 'dapt' | 'dapt-tapt' | 'curated' | 'nearest' | 'random';

export const ADAPTATIONS: Record<Adaptation, AdaptationStage[]> = {
  none: [],
  tapt: [{ text: 'task' }],
  dapt: [{ text: 'domain' }],
  'dapt-tapt': [{ text: 'domain' }, { text: 'task' }],
  curated: [{ text: 'curated', taskText: true }],
  nearest: [{ text: 'domain', taskText: true, select: 'nearest' }],
  random: [{ text: 'domain', taskText: true, select: 'random' }],
};

export const ADAPTATION_NAMES = Object.keys(ADAPTATIONS) as Adaptation[];

/** The fewest that the paper tried. */
export const NEIGHBOURS = 50;

export const adaptationWording: Record<Adaptation, { name: string; about: string }> = {
  none: { name: 'No adaptation', about: 'NER on the model as it is.' },
  tapt: { name: 'Task text (TAPT)', about: "MLM on the labelled corpus's own training text." },
  dapt: { name: 'Domain text (DAPT)', about: 'MLM on a large corpus from the same field.' },
  'dapt-tapt': {
    name: 'Domain, then task (DAPT + TAPT)',
    about: 'MLM on the domain text, and then on the training text.',
  },
  curated: {
    name: 'More task text (curated TAPT)',
    about: 'The training text, with unlabelled text from the same source.',
  },
  nearest: {
    name: 'Nearest domain text (kNN TAPT)',
    about: 'The training text, with the domain sentences most like it.',
  },
  random: {
    name: 'Random domain text',
    about: 'The baseline that shows whether picking the nearest matters.',
  },
};

/** Only the options that say something, or nothing if none does. */
export function givenOptions(options: ReadOptions): ReadOptions | undefined {
  const given = Object.entries(options).filter(([, value]) =>
    value instanceof Object ? Object.keys(value).length > 0 : value,
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** What is known about some corpora before adapting to any. */
export interface Advice {
  /** For each pair, the share of their commonest terms that they have in common. */
  overlap: number[][];
  /** The model's MLM loss on each, unless it has no trained MLM head. Null where it knows no token. */
  losses?: (number | null)[];
}

export const ADVICE_READING =
  "Adapt on text that shares many terms with the task's. A high loss means that the text is foreign to the model, which leaves more to gain.";
