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

/** A run needs its generator both to name its stages and to train, and offline each try is slow. */
export function loadingOnce(load: LoadModel): LoadModel {
  const loads = new Map<string, Promise<ModelFolder>>();
  return (choice) => {
    const key = JSON.stringify(choice);
    if (!loads.has(key)) loads.set(key, load(choice));
    return loads.get(key)!;
  };
}

/** Pairs are published, and so downloaded, as NAME-discriminator and NAME-generator. */
const ROLE = /discriminator(?=[^/\\]*[/\\]?$)/;

/** The generator that was published with the recipe's model, if `start` needs one. */
function wantedSibling(start: Model, { model }: Recipe): Pretrained | undefined {
  if (!isDiscriminator(start) || start.architecture.generator) return undefined;
  if (model.source === 'hub' && ROLE.test(model.id))
    return { ...model, id: model.id.replace(ROLE, 'generator') };
  if (model.source === 'folder' && ROLE.test(model.path))
    return { ...model, path: model.path.replace(ROLE, 'generator') };
}

const pairWith = async (model: Model, choice: Pretrained, load: LoadModel): Promise<Model> =>
  pair(model, await openModel(await load(choice)));

/** Undefined if the generator cannot be loaded, or does not fit. */
const tryToPair = (...given: Parameters<typeof pairWith>): Promise<Model | undefined> =>
  pairWith(...given).catch((error: Error) => {
    if (error.name === 'AbortError') throw error;
    return undefined;
  });

/** Whether the first stage, begun now, would adapt with the generator published for its model. */
export async function findsSibling(
  model: Model,
  recipe: Recipe,
  load?: LoadModel,
): Promise<boolean> {
  const isSought = recipe.stages[0].objective === 'mlm' && !recipe.generator;
  const sibling = isSought && wantedSibling(model, recipe);
  return !!(sibling && load && (await tryToPair(model, sibling, load)));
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

  const choice = named ?? wantedSibling(model, recipe);
  if (!choice || !load || (await checkpoints.readFinished())) return withGenerator(model);
  yield { type: 'activity', activity: 'loading' };
  const name = choice.source === 'hub' ? choice.id : choice.path;
  const paired = await (named ? pairWith : tryToPair)(model, choice, load);
  const code = paired ? 'generator-found' : 'generator-not-found';
  yield { type: 'notice', problem: { code, name } };
  return paired ?? withNewGenerator(model);
}
