import { existsSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { withoutSecrets } from '../corpus/url.ts';
import type { ReadOptions } from '../recipe/corpus.ts';
import { errorText } from '../recipe/problem.ts';
import { givenOptions } from '../recipe/adaptation.ts';
import { parseRecipe, type Recipe } from '../recipe/recipe.ts';

function withPaths(original: Recipe, change: (path: string) => string): Recipe {
  const recipe = structuredClone(original);
  for (const model of [recipe.model, recipe.generator])
    if (model?.source === 'folder') model.path = change(model.path);
  for (const { data } of recipe.stages) {
    for (const split of ['train', 'dev', 'test'] as const) data[split] = data[split].map(change);
  }
  return recipe;
}

/** A recipe is saved with its model, so it must not hold the password of a corpus's address. */
export const shareable = (recipe: Recipe): Recipe => withPaths(recipe, withoutSecrets);

/** Puts the reading flags that were given into every stage, so that the saved recipe reads alike. */
export function withReading(recipe: Recipe, flags: ReadOptions): Recipe {
  const given = givenOptions(flags);
  if (!given) return recipe;
  const stages = recipe.stages.map(({ data, ...stage }) => ({
    ...stage,
    data: { ...data, reading: { ...data.reading, ...given } },
  }));
  return parseRecipe({ ...recipe, stages });
}

/** A relative path is looked for beside the recipe, and then in the current folder. */
export function recipeFromFile(file: string): Recipe {
  const locate = (path: string): string => {
    const beside = join(dirname(file), path);
    return !isAbsolute(path) && existsSync(beside) ? beside : path;
  };
  try {
    return withPaths(parseRecipe(JSON.parse(new TextDecoder().decode(readFileSync(file)))), locate);
  } catch (error) {
    throw new Error(`${file} cannot be used as a recipe. ${errorText(error)}`, { cause: error });
  }
}
