// How corpora, their versions, runs and models belong together.
import type { CorpusSummary } from '../../recipe/corpus.ts';
import type { Run, RunPlan, StoredModel } from '../../recipe/library.ts';
import { MODEL_CATALOGUE } from '../../recipe/model-catalogue.ts';
import { corpora } from '../data/corpora.svelte.ts';
import { library } from '../library.svelte.ts';

const corpusOf = (id?: string): CorpusSummary | undefined =>
  corpora.list.find((corpus) => corpus.id === id);

/** Review goes on in the corpus that a version was made from, so that its edits add up. */
export const originalOf = (corpus: CorpusSummary): CorpusSummary =>
  (corpus.origin?.by === 'review' && corpusOf(corpus.origin.from)) || corpus;

export const runOf = (model?: StoredModel): Run | undefined =>
  library.runs.find(({ id }) => id === model?.run);

export const trainedOn = (model?: StoredModel): CorpusSummary | undefined =>
  corpusOf(runOf(model)?.corpusIds.at(-1));

/** Newest first. What a download's head does is not known until it is opened. */
export const entityModels = (): StoredModel[] =>
  library.models
    .filter(({ objective, origin, name }) =>
      origin === 'hub' ? MODEL_CATALOGUE.every(({ id }) => id !== name) : objective === 'ner',
    )
    .sort((a, b) => (b.created ?? 0) - (a.created ?? 0));

/** An address names a model by its run's id, or by its own key. */
export const modelAt = (address?: string): StoredModel | undefined =>
  entityModels().find(({ run, key }) => address && [run, key].includes(address));

/** Those trained on the corpus or on any version of it, newest first. */
export const modelsTrainedOn = (corpus: CorpusSummary): StoredModel[] =>
  entityModels().filter((model) => {
    const own = trainedOn(model);
    return own && originalOf(own).id === originalOf(corpus).id;
  });

/** The same recipe and seed, and so the same split, with the version's labels. */
export const retrainingPlan = (run: Run, version: CorpusSummary): RunPlan => ({
  name: `${version.name}, retrained`,
  recipe: run.recipe,
  modelKey: run.modelKey,
  corpusIds: run.corpusIds.map((id, stage) =>
    stage < run.corpusIds.length - 1 && corpusOf(id) ? id : version.id,
  ),
});
