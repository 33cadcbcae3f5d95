// Checks the data of all stages before the first one starts, and keeps their scores honest.
import { duplicateKey } from '../corpus/split.ts';
import type { Splits } from '../recipe/document.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import type { Recipe } from '../recipe/recipe.ts';

/** MLM never trains on text that a later stage is scored on. Other overlaps are only reported. */
export function guardSplits(
  recipe: Recipe,
  given: Splits[],
): { splits: Splits; notices: Problem[] }[] {
  return given.map((splits, stage) => {
    const notices: Problem[] = [];
    const later = recipe.stages[stage].objective === 'mlm' ? given.slice(stage + 1) : [];
    const scoredLater = new Set(
      later.flatMap(({ dev, test }) => [...dev, ...test]).map(({ text }) => duplicateKey(text)),
    );
    const train = splits.train.filter(({ text }) => !scoredLater.has(duplicateKey(text)));
    if (train.length === 0) refuse({ code: 'nothing-to-train' });
    if (
      recipe.stages[stage].objective === 'ner' &&
      train.every(({ spans }) => spans.length === 0)
    ) {
      refuse({ code: 'no-training-entities', documents: train.length });
    }
    const heldOut = splits.train.length - train.length;
    if (heldOut > 0) notices.push({ code: 'held-out-of-mlm', documents: heldOut });

    const trained = new Set(train.map(({ text }) => duplicateKey(text)));
    for (const split of ['dev', 'test'] as const) {
      const documents = splits[split].filter(({ text }) => trained.has(duplicateKey(text))).length;
      if (documents > 0) notices.push({ code: 'texts-in-training', split, documents });
    }
    return { splits: { ...splits, train }, notices };
  });
}
