import type { InputFile } from '../src/recipe/corpus.ts';
import type { Document } from '../src/recipe/document.ts';
import { maskingNotices, type Masking, type MaskPreview } from '../src/recipe/masking.ts';
import type { WordList } from '../src/recipe/review.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import type { Tokenizer } from '../src/tokenize/tokenizer.ts';
import { openCorpus } from '../src/workflows/corpus-library.ts';

type Source = { corpusId: string; modelKey?: string };
type Sample = { tokenizer: Tokenizer; documents: Document[] };

/** The corpus's first chunk, and the model's tokenizer or else one made from that chunk. */
async function openSample(store: KeyValueStore, { corpusId, modelKey }: Source): Promise<Sample> {
  const [{ openModel }, { scratchModel }, { readModel }] = await Promise.all([
    import('../src/model-files/open.ts'),
    import('../src/model-files/scratch.ts'),
    import('../src/workflows/model-library.ts'),
  ]);
  const documents: Document[] = (await (await openCorpus(store, corpusId)).documents().next())
    .value;
  const { tokenizer } = await (modelKey
    ? openModel(await readModel(store, modelKey))
    : scratchModel(documents.map(({ text }) => text)));
  return { tokenizer, documents };
}

type MaskingMethods = {
  previewMasks(input: Source & { settings: Masking; draw: number }): Promise<MaskPreview>;
  readPhrases(files: InputFile[]): Promise<WordList>;
};

export const maskingMethods = (store: KeyValueStore): MaskingMethods => {
  // The preview is drawn again at each change.
  let last: { key: string; sample: Sample } | undefined;
  return {
    async previewMasks({ settings, draw, ...source }) {
      const key = JSON.stringify(source);
      if (last?.key !== key) last = { key, sample: await openSample(store, source) };
      const { tokenizer, documents } = last.sample;
      const { previewMasks } = await import('../src/workflows/mask-preview.ts');
      return {
        texts: previewMasks(tokenizer, documents, settings, draw),
        notices: maskingNotices(settings, documents),
      };
    },

    readPhrases: async (files) => (await import('../src/corpus/word-list.ts')).readWordList(files),
  };
};
