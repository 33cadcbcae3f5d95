// Readies a model for an MLM stage: as its checkpoint has it, or with the generator that it needs.
import {
  isDiscriminator,
  pair,
  withGenerator,
  withNewGenerator,
} from '../model-files/generator.ts';
import { openModel, type Model } from '../model-files/open.ts';
import type { ModelFolder, RunEvent } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import type { ModelChoice, Recipe } from '../recipe/recipe.ts';
import type { Checkpoints } from '../train/checkpoint.ts';
import { pinnedModel } from '../train/pins.ts';

type Pretrained = Exclude<ModelChoice, { source: 'scratch' }>;
export type LoadModel = (choice: Pretrained) => Promise<ModelFolder>;

/** Pairs are published, and so downloaded, as NAME-discriminator and NAME-generator. */
const ROLE = /discriminator(?=[^/\\]*[/\\]?$)/;

function siblingOf(model: ModelChoice): Pretrained | undefined {
  if (model.source === 'hub' && ROLE.test(model.id))
    return { ...model, id: model.id.replace(ROLE, 'generator') };
  if (model.source === 'folder' && ROLE.test(model.path))
    return { ...model, path: model.path.replace(ROLE, 'generator') };
}

export async function* stageModel(
  model: Model,
  recipe: Recipe,
  stage: number,
  checkpoints: Checkpoints,
  load?: LoadModel,
): AsyncGenerator<RunEvent, Model> {
  if (recipe.stages[stage].objective !== 'mlm') return model;
  const saved = await checkpoints.readProgress();
  if (saved) return pinnedModel(model, saved);
  // Later stages go on with the generator that the first one trained.
  const named = stage === 0 ? recipe.generator : undefined;
  if (named && !isDiscriminator(model)) refuse({ code: 'generator-without-discriminator' });
  if (named?.source === 'scratch') return withNewGenerator(model);

  const lacksOne = isDiscriminator(model) && !model.architecture.generator;
  const choice = named ?? (lacksOne ? siblingOf(recipe.model) : undefined);
  if (!choice || !load || (await checkpoints.readFinished())) return withGenerator(model);
  yield { type: 'activity', activity: 'loading' };
  const name = choice.source === 'hub' ? choice.id : choice.path;
  try {
    const paired = pair(model, await openModel(await load(choice)));
    yield { type: 'notice', problem: { code: 'generator-found', name } };
    return paired;
  } catch (error) {
    if (named || (error as Error).name === 'AbortError') throw error;
    yield { type: 'notice', problem: { code: 'generator-not-found', name } };
    return withNewGenerator(model);
  }
}
