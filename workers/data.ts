// Reads, checks and serves corpora, so that the page's own thread never holds one.
import { fetchFile, type UrlSource } from '../src/corpus/url.ts';
import type { CorpusQuery, ExportFormat, ReadOptions } from '../src/recipe/corpus.ts';
import { loadWording, type Language } from '../src/recipe/problem.ts';
import {
  deleteCorpus,
  deleteUnfinishedImports,
  importCorpus,
  listCorpora,
  openCorpus,
  type CorpusImport,
} from '../src/workflows/corpus-library.ts';
import { exposeMethods, type Call } from './boundary.ts';
import { indexedDbStore } from './indexed-db.ts';
import { maskingMethods } from './masking-methods.ts';
import { reviewDataMethods } from './review-data.ts';
import { storageMethods } from './storage-methods.ts';

/** Imports share this lock, in every tab. Whoever holds it alone may clear their remains. */
const IMPORT_LOCK = 'corpus-imports';
const REPORT_EVERY_MS = 100;

// The first screen only lists corpora, so the rest loads when it is used.
const views = () => import('../src/workflows/corpus-views.ts');

const store = indexedDbStore();
let lastSearch: { key: string; counts: number[] } | undefined;

function throttled(emit: Call<number>['emit']): (progress: number) => Promise<void> {
  let last = 0;
  return async (progress) => {
    if (performance.now() - last < REPORT_EVERY_MS) return;
    last = performance.now();
    await emit(progress);
  };
}

function runImport(input: CorpusImport, { signal, emit }: Call<number>) {
  const work = () => importCorpus(store, input, signal, throttled(emit));
  return navigator.locks?.request(IMPORT_LOCK, { mode: 'shared' }, work) ?? work();
}

const methods = {
  ...maskingMethods(store),
  ...reviewDataMethods(store),
  ...storageMethods(store),

  async list() {
    await navigator.locks?.request(
      IMPORT_LOCK,
      { ifAvailable: true },
      (lock) => lock && deleteUnfinishedImports(store),
    );
    return listCorpora(store);
  },

  download: (source: UrlSource, { signal, emit }: Call<number>) =>
    fetchFile(source, signal, throttled(emit)),

  import: runImport,

  async readAgain({ id, options }: { id: string; options: ReadOptions }, call: Call<number>) {
    return runImport({ id, options, files: (await openCorpus(store, id)).sources }, call);
  },

  delete: (id: string) => deleteCorpus(store, id),

  async checkTokens(
    { id, model }: { id: string; model?: { key: string; name: string } },
    { signal, emit }: Call<number>,
  ) {
    const corpus = await openCorpus(store, id);
    const [{ TokenCheck }, { openModel }, { readModel }] = await Promise.all([
      import('../src/workflows/health-tokens.ts'),
      import('../src/model-files/open.ts'),
      import('../src/workflows/model-library.ts'),
    ]);
    const check = new TokenCheck(
      model?.name,
      model && (await openModel(await readModel(store, model.key))).tokenizer,
    );
    const report = throttled(emit);
    let done = 0;
    for await (const documents of corpus.documents()) {
      signal.throwIfAborted();
      await check.add(documents);
      await report(++done / corpus.chunkSizes.length);
    }
    return check.report();
  },

  async page(
    { id, query, start, end }: { id: string; query: CorpusQuery; start: number; end: number },
    { signal }: Call,
  ) {
    const corpus = await openCorpus(store, id);
    const { countMatches, readPage } = await views();
    const key = JSON.stringify([id, corpus.summary.created, query]);
    const counts =
      lastSearch?.key === key ? lastSearch.counts : await countMatches(corpus, query, signal);
    lastSearch = { key, counts };
    return readPage(corpus, query, counts, { start, end });
  },

  export: async ({ id, format }: { id: string; format: ExportFormat }) =>
    (await views()).exportCorpus(await openCorpus(store, id), format),

  async exportProblems({ id, language }: { id: string; language: Language }) {
    await loadWording(language);
    return (await views()).exportProblems(await openCorpus(store, id));
  },
};

export type DataApi = typeof methods;
exposeMethods(methods);
