// The GPU worker's part of review: whatever runs a model over a corpus.
import type { Document, Span, Splits } from '../src/recipe/document.ts';
import type { StoredModel } from '../src/recipe/library.ts';
import { toProblem } from '../src/recipe/problem.ts';
import type { BeforeAndAfter, Evaluation } from '../src/recipe/review.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import { allDocuments, loadSplits, openCorpus } from '../src/workflows/corpus-library.ts';
import { beforeAndAfter, checkGold, evaluationOf } from '../src/workflows/evaluation.ts';
import { labelAll } from '../src/workflows/prelabel.ts';
import { rankDocuments } from '../src/workflows/ranking.ts';
import { saveRanking } from '../src/workflows/review-library.ts';
import { readRun } from '../src/workflows/run-library.ts';
import type { Call } from './boundary.ts';
import type { EngineQueue } from './engine-queue.ts';
import { prelabelMethods } from './prelabel-methods.ts';
import { throttled } from './throttled.ts';

interface Methods extends ReturnType<typeof prelabelMethods> {
  rank(input: { id: string; model: StoredModel }, call: Call<number>): Promise<void>;
  /** On the corpus `id`; without one, on the text that the model's run held out. */
  evaluate(
    input: { model: StoredModel; id?: string; before?: StoredModel },
    call: Call<number>,
  ): Promise<Evaluation & { change?: BeforeAndAfter }>;
}

export function reviewGpuMethods(store: KeyValueStore, queue: EngineQueue): Methods {
  const label = (model: StoredModel, documents: Document[], call: Call<number>) =>
    queue.withPredictor(call.signal, model, (predictor) =>
      labelAll(documents, (texts) => predictor.predict(texts, call.signal), throttled(call.emit)),
    );

  /** Undefined for a model that was trained elsewhere, or whose corpus has been deleted. */
  async function splitsOf({ run }: StoredModel): Promise<Splits | undefined> {
    if (!run) return;
    const { corpusIds, recipe } = await readRun(store, run);
    return loadSplits(store, corpusIds.at(-1)!, recipe.seed).catch((error) => {
      if (toProblem(error).code !== 'corpus-missing') throw error;
      return undefined;
    });
  }

  return {
    ...prelabelMethods(store, label),

    async rank({ id, model }, { signal, emit }) {
      const corpus = await openCorpus(store, id);
      const documents = await allDocuments(corpus);
      const suspects = await queue.withPredictor(signal, model, (predictor) =>
        rankDocuments(predictor, documents, throttled(emit), signal),
      );
      await saveRanking(store, corpus.summary, { key: model.key, name: model.name }, suspects);
    },

    async evaluate({ model, id, before }, call) {
      const splits = await splitsOf(model);
      const split = id ? undefined : splits?.test.length ? 'test' : 'dev';
      const documents = id
        ? await allDocuments(await openCorpus(store, id))
        : (splits?.[split!] ?? []);
      checkGold(documents);
      const predict = async (by: StoredModel): Promise<Span[][]> =>
        (await label(by, documents, call)).map(({ spans }) => spans);
      const after = await predict(model);
      const change =
        before &&
        beforeAndAfter(documents, { before: await predict(before), after }, await splitsOf(before));
      return { ...evaluationOf(documents, after, splits?.train), split, change };
    },
  };
}
