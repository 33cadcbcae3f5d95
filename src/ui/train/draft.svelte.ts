// The choices for the next run, which the train and compare screens share.
import {
  ADAPTATIONS,
  NEIGHBOURS,
  type Adaptation,
  type OtherText,
} from '../../recipe/adaptation.ts';
import type { CorpusSummary } from '../../recipe/corpus.ts';
import type { RunPlan } from '../../recipe/library.ts';
import type { Stage } from '../../recipe/recipe.ts';
import { corpora } from '../data/corpora.svelte.ts';
import { remembered } from '../remembered.svelte.ts';
import { makePlan, type Settings, type StageDraft } from './plan.ts';

type StartingModel = Parameters<typeof makePlan>[0];

export const draft = remembered('tagsmith-run', {
  goal: 0,
  adaptation: null as Adaptation | null,
  texts: {} as Partial<Record<OtherText, string>>,
  /** All that a draft of version 0.1 says of adaptation. */
  rawCorpusId: '',
  neighbours: null as number | null,
  masking: {} as Pick<Stage, 'masking' | 'phrases'>,
  settings: { mlm: {} as Settings, ner: {} as Settings },
  seed: null as number | null,
});

export const isPossible = (adaptation: Adaptation): boolean =>
  ADAPTATIONS[adaptation].every(({ text }) => text === 'task') || choices.others.length > 0;

/** The draft as it applies to the corpora that there are now. */
export const choices = {
  get others(): CorpusSummary[] {
    return corpora.list.filter(({ id }) => id !== corpora.selected?.id);
  },

  text(kind: OtherText): CorpusSummary | undefined {
    const { others } = this;
    return (
      others.find(({ id }) => id === (draft.texts[kind] ?? draft.rawCorpusId)) ??
      others.find(({ labelled }) => !labelled) ??
      others.at(0)
    );
  },

  get adaptation(): Adaptation {
    const wanted = draft.adaptation ?? (draft.rawCorpusId ? 'dapt' : 'tapt');
    return isPossible(wanted) ? wanted : 'tapt';
  },
  set adaptation(adaptation: Adaptation) {
    draft.adaptation = adaptation;
  },
};

const mlmStage = (corpus: CorpusSummary, more?: StageDraft['choices']): StageDraft => ({
  objective: 'mlm',
  corpus,
  settings: draft.settings.mlm,
  choices: { ...$state.snapshot(draft.masking), ...more },
});

export const adaptOnlyPlan = (model: StartingModel, corpus: CorpusSummary): RunPlan =>
  makePlan(model, [mlmStage(corpus)], draft.seed ?? undefined);

export function adaptedPlan(
  model: StartingModel,
  corpus: CorpusSummary,
  adaptation: Adaptation,
): RunPlan {
  const stages = ADAPTATIONS[adaptation].map(({ text, taskText, select: method }) =>
    mlmStage(text === 'task' ? corpus : choices.text(text)!, {
      taskText,
      select: method && { method, k: draft.neighbours ?? NEIGHBOURS },
    }),
  );
  const ner: StageDraft = { objective: 'ner', corpus, settings: draft.settings.ner };
  return makePlan(model, [...stages, ner], draft.seed ?? undefined);
}
