// Makes each stage's data ready before the first one starts, and keeps their scores honest.
import { heldOutRemover } from '../corpus/held-out.ts';
import { selectTexts } from '../corpus/select.ts';
import { duplicateKey, splitDocuments, splitsByName } from '../corpus/split.ts';
import type { Work } from '../corpus/work.ts';
import type { Document, Splits } from '../recipe/document.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import type { Recipe, Stage } from '../recipe/recipe.ts';

export interface StageData {
  splits: Splits;
  notices: Problem[];
}

/** In characters. Less than `least` would choose the best epoch by luck, so then there is none. */
const ADAPTATION_DEV = { share: 0.05, least: 2000, most: 40_000 };
const DOCUMENTS_PER_REPORT = 20_000;

const isAdaptation = ({ stages }: Recipe, stage: number): boolean =>
  stages[stage].objective === 'mlm' && stage < stages.length - 1;

const scoredIn = (stages: Splits[]): Document[] =>
  stages.flatMap(({ dev, test }) => [...dev, ...test]);

const charactersIn = (documents: Document[]): number =>
  documents.reduce((sum, { text }) => sum + text.length, 0);

/** The refusals that need no work, so that they can come before a download. */
export function checkStages(recipe: Recipe, given: Splits[]): void {
  recipe.stages.forEach(({ objective, select, taskText }, stage) => {
    const { train } = given[stage];
    if (train.length === 0) refuse({ code: 'nothing-to-train' });
    if (objective === 'ner' && train.every(({ spans }) => spans.length === 0))
      refuse({ code: 'no-training-entities', documents: train.length });
    if ((select || taskText) && !isAdaptation(recipe, stage)) refuse({ code: 'no-task-to-follow' });
  });
}

/** Takes back what an automatic split held out. Files that the user set apart stay apart. */
function pooled(splits: Splits, { data }: Stage): Splits {
  const files = new Set(
    Object.values(splits).flatMap((part: Document[]) => part.map(({ file }) => file)),
  );
  const named = new Set(splitsByName([...files])?.values());
  const result = { ...splits };
  for (const name of ['dev', 'test'] as const) {
    if (data[name].length > 0 || named.has(name)) continue;
    result.train = result.train.concat(splits[name]);
    result[name] = [];
  }
  return result;
}

/** A fifth of a large corpus would take longer to score than the budget gives to training. */
function withinBudget(splits: Splits): StageData {
  const [dev, test] = [splits.dev, splits.test].map((documents) => {
    const stride = Math.ceil(charactersIn(documents) / ADAPTATION_DEV.most);
    return documents.filter((_, index) => index % stride === 0);
  });
  const [scored, documents] = [dev.length + test.length, scoredIn([splits]).length];
  const notices: Problem[] =
    scored < documents ? [{ code: 'scored-on-sample', scored, documents }] : [];
  return { splits: { ...splits, dev, test }, notices };
}

function withSmallDev(splits: Splits, seed: number): Splits {
  const { share, least, most } = ADAPTATION_DEV;
  const characters = charactersIn(splits.train);
  const wanted = Math.min(share * characters, most);
  if (splits.dev.length > 0 || wanted < least) return splits;
  const dev = Math.floor((wanted / characters) * splits.train.length);
  return { ...splitDocuments(splits.train, seed, { dev, test: 0 }), test: splits.test };
}

function* adaptationData(
  recipe: Recipe,
  stage: number,
  given: Splits[],
): Generator<Work, StageData> {
  const { select, taskText } = recipe.stages[stage];
  const asScored = given.map((splits, each) =>
    isAdaptation(recipe, each) ? pooled(splits, recipe.stages[each]) : splits,
  );
  const remove = heldOutRemover(scoredIn(asScored.slice(stage + 1)));
  const counts = { 'held-out-of-mlm': 0, 'held-out-cut': 0 };
  const splits: Splits = { train: [], dev: [], test: [] };
  const own = asScored[stage];
  for (const name of ['train', 'dev', 'test'] as const) {
    for (const [done, document] of own[name].entries()) {
      if ((done + 1) % DOCUMENTS_PER_REPORT === 0) yield { done, total: own[name].length };
      const parts = remove(document);
      if (parts[0] !== document) counts[parts.length > 0 ? 'held-out-cut' : 'held-out-of-mlm']++;
      for (const part of parts) splits[name].push(part);
    }
  }
  const notices: Problem[] = Object.entries(counts)
    .filter(([, documents]) => documents > 0)
    .map(([code, documents]) => ({ code: code as keyof typeof counts, documents }));

  const task = select || taskText ? given.at(-1)!.train.flatMap(remove) : [];
  if (select) {
    const { picked, report } = yield* selectTexts(task, splits.train, select, recipe.seed);
    splits.train = picked;
    notices.push(report);
  }
  if (splits.train.length === 0) refuse({ code: 'nothing-to-adapt-on' });
  if (taskText) splits.train = splits.train.concat(task);
  return { splits: withSmallDev(splits, recipe.seed), notices };
}

function overlapNotices(splits: Splits): Problem[] {
  const scored = scoredIn([splits]).map(({ text }) => duplicateKey(text));
  const unseen = new Set(scored);
  for (const { text } of splits.train) unseen.delete(duplicateKey(text));
  return (['dev', 'test'] as const).flatMap((split) => {
    const documents = splits[split].filter(({ text }) => !unseen.has(duplicateKey(text))).length;
    return documents > 0 ? { code: 'texts-in-training', split, documents } : [];
  });
}

/** Adaptation never sees text that a later stage is scored on. Other overlaps are only reported. */
export function* prepareStages(recipe: Recipe, given: Splits[]): Generator<Work, StageData[]> {
  checkStages(recipe, given);
  const stages: StageData[] = [];
  for (const stage of given.keys()) {
    const { splits, notices } = isAdaptation(recipe, stage)
      ? yield* adaptationData(recipe, stage, given)
      : { splits: given[stage], notices: [] };
    const { objective, minutes } = recipe.stages[stage];
    const scored = objective === 'mlm' && minutes ? withinBudget(splits) : { splits, notices: [] };
    stages.push({
      splits: scored.splits,
      notices: [...notices, ...scored.notices, ...overlapNotices(splits)],
    });
  }
  return stages;
}

/** The data that a run begun by version 0.1 trains on, and so must resume with. */
export function unpooledStages(recipe: Recipe, given: Splits[]): StageData[] {
  return given.map((splits, stage) => {
    const later = isAdaptation(recipe, stage) ? given.slice(stage + 1) : [];
    const scored = new Set(scoredIn(later).map(({ text }) => duplicateKey(text)));
    const train = splits.train.filter(({ text }) => !scored.has(duplicateKey(text)));
    return { splits: { ...splits, train }, notices: [] };
  });
}
