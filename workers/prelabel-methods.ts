// Finding entities is slow and filtering them is not, so what was found is held while rules are tried.
import { writeDocuments } from '../src/corpus/write.ts';
import { labelsOf } from '../src/evaluate/entities.ts';
import {
  baseName,
  EXPORT_FORMATS,
  newCorpusId,
  type CorpusSummary,
  type ExportFormat,
  type InputFile,
} from '../src/recipe/corpus.ts';
import type { Document } from '../src/recipe/document.ts';
import type { StoredModel } from '../src/recipe/library.ts';
import { refuse } from '../src/recipe/problem.ts';
import type { Labelling, Rules, WordList } from '../src/recipe/review.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import { allDocuments, deriveCorpus, openCorpus } from '../src/workflows/corpus-library.ts';
import { toBlob } from '../src/workflows/corpus-views.ts';
import { labelAll, RuleFilter, wordListLabeller } from '../src/workflows/prelabel.ts';
import type { Call } from './boundary.ts';
import { whileWritingCorpus } from './corpus-writes.ts';
import { throttled } from './throttled.ts';

const PREVIEW_DOCUMENTS = 8;
const EXPORT_BATCH = 2000;

type Source = StoredModel | { name: string; entries: WordList['entries']; matchCase: boolean };

interface Methods {
  readWordList(files: InputFile[]): Promise<WordList>;
  /** Resolves to the types that were found. */
  findAll(input: { id: string; source: Source }, call: Call<number>): Promise<string[]>;
  tryRules(rules: Rules): Labelling;
  saveFound(asked: { rules: Rules; name: string }): Promise<CorpusSummary>;
  exportFound(input: { rules: Rules; format: ExportFormat }): Promise<InputFile>;
}

export function prelabelMethods(
  store: KeyValueStore,
  predict: (model: StoredModel, documents: Document[], call: Call<number>) => Promise<Document[]>,
): Methods {
  let held: { corpus: CorpusSummary; labeller: string; documents: Document[] } | undefined;

  function filtered(rules: Rules) {
    const { documents, ...source } = held ?? refuse({ code: 'entities-not-held' });
    const filter = new RuleFilter(rules);
    return { ...source, filter, documents: documents.map((document) => filter.apply(document)) };
  }

  return {
    readWordList: async (files) => (await import('../src/corpus/word-list.ts')).readWordList(files),

    async findAll({ id, source }, call) {
      const corpus = await openCorpus(store, id);
      const raw = await allDocuments(corpus);
      const report = throttled(call.emit);
      const documents = await ('entries' in source
        ? labelAll(raw, wordListLabeller(source.entries, source.matchCase), (share) => {
            call.signal.throwIfAborted();
            return report(share);
          })
        : predict(source, raw, call));
      held = { corpus: corpus.summary, labeller: source.name, documents };
      return [...labelsOf(documents)].sort();
    },

    tryRules(rules) {
      const { filter, documents } = filtered(rules);
      const preview = documents.filter(({ spans }) => spans.length > 0).slice(0, PREVIEW_DOCUMENTS);
      return { found: filter.found, kept: filter.kept, removed: filter.removed, preview };
    },

    saveFound({ rules, name }) {
      const { corpus, labeller, documents } = filtered(rules);
      const origin = { by: 'labelling', from: corpus.id, labeller } as const;
      return whileWritingCorpus(() =>
        deriveCorpus(store, corpus, { id: newCorpusId(), name, origin }, documents),
      );
    },

    async exportFound({ rules, format }) {
      const { corpus, documents } = filtered(rules);
      const batches = Array.from({ length: Math.ceil(documents.length / EXPORT_BATCH) }, (_, at) =>
        documents.slice(at * EXPORT_BATCH, (at + 1) * EXPORT_BATCH),
      );
      return {
        name: `${baseName(corpus)}-entities.${EXPORT_FORMATS[format]}`,
        blob: await toBlob(writeDocuments(batches, format, 'predicted')),
      };
    },
  };
}
