import { existsSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { withoutSecrets } from '../corpus/url.ts';
import { errorText } from '../recipe/problem.ts';
import { parseRecipe, type Recipe } from '../recipe/recipe.ts';

function withPaths(original: Recipe, change: (path: string) => string): Recipe {
  const recipe = structuredClone(original);
  if (recipe.model.source === 'folder') recipe.model.path = change(recipe.model.path);
  for (const { data } of recipe.stages) {
    for (const split of ['train', 'dev', 'test'] as const) data[split] = data[split].map(change);
  }
  return recipe;
}

/** A recipe is saved with its model, so it must not hold the password of a corpus's address. */
export const shareable = (recipe: Recipe): Recipe => withPaths(recipe, withoutSecrets);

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
