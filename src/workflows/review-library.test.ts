import { expect, test } from 'vitest';
import { file, jsonl, labelled, marked } from '../corpus/testing/corpus.ts';
import { memoryStore } from '../store/memory.ts';
import {
  allDocuments,
  deleteCorpus,
  importCorpus,
  loadSplits,
  openCorpus,
} from './corpus-library.ts';
import { beforeAndAfter } from './evaluation.ts';
import { rankDocuments } from './ranking.ts';
import { openQueue, saveEdit, saveRanking, saveVersion } from './review-library.ts';

const texts = Array.from({ length: 600 }, (_, index) => `Ada wrote letter ${index}`);
const ADA = [{ start: 0, end: 3, label: 'PER' }];
const rows = (some) => jsonl(...some.map((text) => ({ text, label: [[0, 3, 'ORG']] })));

async function stored(...files) {
  const store = memoryStore();
  return { store, summary: await importCorpus(store, { id: 'a', files, options: {} }) };
}
const contents = async (store, id) => (await allDocuments(await openCorpus(store, id))).map(marked);
const splitTexts = async (store, id) =>
  Object.values(await loadSplits(store, id, 7)).map((split) => split.map(({ text }) => text));

test.each([
  [[file('all.jsonl', rows(texts))]],
  [[file('train.jsonl', rows(texts.slice(0, 500))), file('test.jsonl', rows(texts.slice(500)))]],
])('a version has the edits and the same split, and the original stays', async (files) => {
  const { store } = await stored(...files);
  const original = await contents(store, 'a');
  await expect(saveVersion(store, 'a')).rejects.toThrow('No document has been reviewed');
  await saveEdit(store, { id: 'a', text: texts[1], spans: ADA });
  await saveEdit(store, { id: 'a', text: texts[2], spans: [{ ...ADA[0], label: 'ORG' }] });
  await saveEdit(store, { id: 'a', text: texts[3], spans: [] });
  await saveEdit(store, { id: 'a', text: texts[3] });

  const { id, origin } = await saveVersion(store, 'a');
  expect(origin).toMatchObject({ version: 2, reviewed: 2, changed: 1 });
  expect(await contents(store, id)).toEqual(original.with(1, '[Ada](PER) wrote letter 1'));
  expect(await contents(store, 'a')).toEqual(original);
  expect(await splitTexts(store, id)).toEqual(await splitTexts(store, 'a'));
  expect((await saveVersion(store, 'a')).name).toMatch(/ v3$/);

  await deleteCorpus(store, 'a');
  expect(await store.keys('reviews/')).toEqual([]);
  expect(await contents(store, id)).toHaveLength(600);
});

test('from raw text, only labelled documents are trained on, and none changes sides', async () => {
  const { store } = await stored(file('raw.txt', texts.join('\n')));
  async function splitAfter(count) {
    for (const text of texts.slice(0, count)) await saveEdit(store, { id: 'a', text, spans: ADA });
    return splitTexts(store, (await saveVersion(store, 'a')).id);
  }
  const [early, late] = [await splitAfter(40), await splitAfter(100)];
  expect(late.flat().sort()).toEqual(texts.slice(0, 100).sort());
  late.forEach((split, side) => {
    expect(early[side].length).toBeGreaterThan(2);
    expect(split).toEqual(expect.arrayContaining(early[side]));
  });
});

test('the queue goes by doubt, or by uncertainty on raw text, and holds each text once', async () => {
  const predictor = {
    async *judge(documents) {
      for (const index of documents.keys())
        yield {
          predicted: [],
          trainedOn: false,
          doubt: index - 1000,
          uncertainty: index === 5 ? 0.9 : 0.1,
        };
    },
  };
  const { store, summary } = await stored(file('all.jsonl', rows([...texts, texts[599]])));
  const documents = await allDocuments(await openCorpus(store, 'a'));
  const raw = documents.map((document) => ({ ...document, spans: [] }));
  expect((await rankDocuments(predictor, raw, () => {}))[0].index).toBe(5);

  const model = { key: 'models/1', name: 'first' };
  await saveRanking(store, summary, model, await rankDocuments(predictor, documents, () => {}));
  await saveEdit(store, { id: 'a', text: texts[0], spans: ADA });
  const { items, ...queue } = await openQueue(store, 'a');
  expect(queue).toEqual({ total: 600, rankedBy: model });
  expect(items.map(({ text }) => text)).toEqual([texts[0], ...texts.slice(100).reverse()]);
  expect(items[0].edited).toEqual(ADA);
});

test("raw text starts from the model's entities, which count only once confirmed", async () => {
  const { store, summary } = await stored(file('raw.txt', texts.slice(0, 2).join('\n')));
  const places = [1, 0].map((index) => ({ index, predicted: ADA }));
  await saveRanking(store, summary, { key: 'models/1', name: 'first' }, places);
  const [{ text, spans }] = (await openQueue(store, 'a')).items;
  await saveEdit(store, { id: 'a', text, spans });
  const { id } = await saveVersion(store, 'a');
  expect(await contents(store, id)).toEqual(['[Ada](PER) wrote letter 1']);
});

test('training documents and held-out ones take turns in the queue, whatever their scales', async () => {
  const doubts = [0.1, 0.3, 0.2, 0.4, 80, 90];
  const judgements = doubts.map((doubt) => ({ doubt, trainedOn: doubt < 1 }));
  const documents = doubts.map(() => ({ spans: ADA }));
  const suspects = await rankDocuments({ judge: () => judgements }, documents, () => {});
  expect(suspects.map(({ doubt }) => doubt)).toEqual([0.4, 90, 0.3, 0.2, 80, 0.1]);
});

test('before and after leaves out what the earlier model learnt from', () => {
  const documents = texts.slice(0, 30).map((text) => ({ ...labelled(text), spans: ADA }));
  const predicted = {
    before: documents.map((_, at) => (at < 20 ? ADA : [])),
    after: documents.map(() => ADA),
  };
  const change = beforeAndAfter(documents, predicted, {
    train: documents.slice(0, 10),
    dev: [],
    test: [],
  });
  expect(change).toMatchObject({
    documents: 20,
    seenBefore: 10,
    before: { recall: 0.5 },
    after: { recall: 1 },
    difference: { verdict: 'better' },
  });
});
