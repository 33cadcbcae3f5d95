import { givenOptions } from '../../recipe/adaptation.ts';
import type { CorpusSummary, SplitName } from '../../recipe/corpus.ts';
import type { RunPlan, StoredModel } from '../../recipe/library.ts';
import { refuse, toProblem } from '../../recipe/problem.ts';
import {
  parseRecipe,
  type ModelChoice,
  type Objective,
  type Recipe,
  type Setting,
  type Stage,
} from '../../recipe/recipe.ts';
import { modelName, SCRATCH } from '../model/model-choice.svelte.ts';
import { FIELDS } from './setting-fields.ts';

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

/** Names a setting that is not valid as its field does. */
function parseFields(draft: object): Recipe {
  try {
    return parseRecipe(draft);
  } catch (error) {
    const problem = toProblem(error);
    const field = 'setting' in problem && FIELDS[problem.setting.split('.').at(-1) as Setting];
    refuse(field ? { ...problem, setting: field[0] } : problem);
  }
}

function runName(model: StoredModel | typeof SCRATCH, corpus: string): string {
  if (model === SCRATCH) return `${corpus}, from scratch`;
  return model.run ? `${corpus}, from an earlier run` : `${corpus}, from ${modelName(model)}`;
}

/** Throws a ProblemError if a setting is not valid. */
export function makePlan(
  model: StoredModel | typeof SCRATCH,
  stages: StageDraft[],
  seed?: number,
): RunPlan {
  return {
    name: runName(model, stages[stages.length - 1].corpus.name),
    recipe: parseFields({ model: recipeModel(model), stages: stages.map(recipeStage), seed }),
    modelKey: model === SCRATCH ? undefined : model.key,
    corpusIds: stages.map(({ corpus }) => corpus.id),
  };
}

/** What the recipe's schema fills in. The settings that it leaves out depend on the model. */
export const RECIPE_DEFAULTS = parseRecipe({
  model: { source: 'scratch' },
  stages: [{ objective: 'ner', data: { train: [] } }],
});
