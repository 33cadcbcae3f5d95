import { givenOptions } from '../../recipe/adaptation.ts';
import type { CorpusSummary, SplitName } from '../../recipe/corpus.ts';
import type { RunPlan, StoredModel } from '../../recipe/library.ts';
import {
  parseRecipe,
  type ModelChoice,
  type Objective,
  type Setting,
  type Stage,
} from '../../recipe/recipe.ts';
import { modelName, SCRATCH } from '../model/model-choice.svelte.ts';

/** An emptied number field holds null. */
export type Settings = Partial<Record<Setting, number | null>>;

export interface StageDraft {
  objective: Objective;
  corpus: CorpusSummary;
  settings?: Settings;
  choices?: Pick<Stage, 'masking' | 'phrases' | 'select' | 'taskText'>;
}

function recipeModel(model: StoredModel | typeof SCRATCH): ModelChoice {
  if (model === SCRATCH) return { source: 'scratch' };
  if (model.origin === 'hub') return { source: 'hub', id: model.name, baseUrl: model.baseUrl };
  return { source: 'folder', path: model.name };
}

function recipeStage({ objective, corpus, settings = {}, choices }: StageDraft): object {
  const filesOf = (name: SplitName): string[] =>
    corpus.files.filter(({ split = 'train' }) => split === name).map((file) => file.name);
  const reading = givenOptions(corpus.options);
  return {
    ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null)),
    ...choices,
    objective,
    data: {
      train: filesOf('train'),
      dev: filesOf('dev'),
      test: filesOf('test'),
      ...(reading && { reading }),
    },
  };
}

/** Throws a ProblemError if a setting is not valid. */
export function makePlan(
  model: StoredModel | typeof SCRATCH,
  stages: StageDraft[],
  seed?: number,
): RunPlan {
  const start = model !== SCRATCH && model.run ? 'an earlier run' : modelName(model);
  return {
    name: `${stages[stages.length - 1].corpus.name}, from ${start}`,
    recipe: parseRecipe({ model: recipeModel(model), stages: stages.map(recipeStage), seed }),
    modelKey: model === SCRATCH ? undefined : model.key,
    corpusIds: stages.map(({ corpus }) => corpus.id),
  };
}

/** What the recipe's schema fills in. The settings that it leaves out depend on the model. */
export const RECIPE_DEFAULTS = parseRecipe({
  model: { source: 'scratch' },
  stages: [{ objective: 'ner', data: { train: [] } }],
});
