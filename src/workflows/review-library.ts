// A stored corpus's review: the order of its queue, the edits so far, and the versions made of them.
import { hashText } from '../corpus/seen-texts.ts';
import { baseName, newCorpusId, type CorpusSummary } from '../recipe/corpus.ts';
import type { Document, Span } from '../recipe/document.ts';
import { refuse } from '../recipe/problem.ts';
import { sameSpans, type ReviewItem, type ReviewQueue } from '../recipe/review.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { readBundle, readRecord, recordKeys, writeBundle, writeRecord } from '../store/records.ts';
import {
  allDocuments,
  deriveCorpus,
  isPartial,
  listCorpora,
  openCorpus,
  reviewStore,
} from './corpus-library.ts';
import type { Suspect } from './ranking.ts';

const RANKING = 'ranking';
const EDITS = 'edits/';
/** The page is given this much unreviewed work at a time. */
const BATCH = { documents: 500, characters: 2_000_000 };

interface Ranking {
  model: NonNullable<ReviewQueue['rankedBy']>;
  /** Reading a corpus again changes this, and can move its documents. */
  corpusCreated: number;
}
type Place = { index: number; predicted?: Span[] };

/** By its text, so that an edit holds for every copy, and after the corpus is read again. */
const editKey = (text: string): string => EDITS + hashText(text).toString(36);

/** Without spans, the text is unreviewed again. */
export function saveEdit(
  store: KeyValueStore,
  { id, text, spans }: { id: string; text: string; spans?: Span[] },
): Promise<void> {
  const review = reviewStore(store, id);
  return spans ? writeRecord(review, editKey(text), spans) : review.delete(editKey(text));
}

async function readEdits(
  store: KeyValueStore,
  id: string,
): Promise<(document: Document) => Span[] | undefined> {
  const review = reviewStore(store, id);
  const keys = await recordKeys(review, EDITS);
  const spans = await Promise.all(keys.map((key) => readRecord<Span[]>(review, key)));
  const edits = new Map(keys.map((key, index) => [key, spans[index]]));
  return ({ text }) => edits.get(editKey(text));
}

export function saveRanking(
  store: KeyValueStore,
  { id, created }: CorpusSummary,
  model: Ranking['model'],
  suspects: Suspect[],
): Promise<void> {
  const places = suspects.map(({ index, predicted }): Place => ({ index, predicted }));
  const ranking: Ranking = { model, corpusCreated: created };
  return writeBundle(reviewStore(store, id), RANKING, ranking, [
    ['places', new Blob([JSON.stringify(places)])],
  ]);
}

export async function openQueue(store: KeyValueStore, id: string): Promise<ReviewQueue> {
  const corpus = await openCorpus(store, id);
  const [documents, editOf, stored] = await Promise.all([
    allDocuments(corpus),
    readEdits(store, id),
    readBundle<Ranking>(reviewStore(store, id), RANKING),
  ]);
  const ranking = stored?.value.corpusCreated === corpus.summary.created ? stored : undefined;
  const places: Place[] = ranking
    ? JSON.parse(await ranking.files.get('places')!.text())
    : documents.map((_, index) => ({ index }));

  const texts = new Set<string>();
  const reviewed: ReviewItem[] = [];
  const waiting: ReviewItem[] = [];
  let characters = 0;
  for (const { index, predicted } of places) {
    // Raw text starts from the model's entities, or confirming it would say that it has none.
    const spans = (!corpus.summary.labelled && predicted) || documents[index].spans;
    const document = { ...documents[index], spans };
    if (texts.has(document.text)) continue;
    texts.add(document.text);
    const edited = editOf(document);
    if (edited) reviewed.push({ ...document, predicted, edited });
    else if (waiting.length < BATCH.documents && characters < BATCH.characters) {
      waiting.push({ ...document, predicted });
      characters += document.text.length;
    }
  }
  return { items: reviewed.concat(waiting), total: texts.size, rankedBy: ranking?.value.model };
}

/** Of an unlabelled corpus only the reviewed documents: the rest are not known to have no entities. */
export async function saveVersion(store: KeyValueStore, id: string): Promise<CorpusSummary> {
  const corpus = await openCorpus(store, id);
  const { summary } = corpus;
  const editOf = await readEdits(store, id);
  const counts = { reviewed: 0, changed: 0 };
  const documents = (await allDocuments(corpus)).flatMap((document) => {
    const spans = editOf(document);
    if (!spans) return summary.labelled ? document : [];
    counts.reviewed++;
    if (!sameSpans(spans, document.spans)) counts.changed++;
    return { ...document, spans };
  });
  if (counts.reviewed === 0) refuse({ code: 'nothing-reviewed' });

  const earlier = (await listCorpora(store)).map(({ origin }) =>
    origin?.by === 'review' && origin.from === id ? origin.version : 1,
  );
  const version = Math.max(...earlier) + 1;
  const partial = !summary.labelled || isPartial(summary.origin);
  const origin = { by: 'review', from: id, version, partial, ...counts } as const;
  const name = `${baseName(summary)} v${version}`;
  return deriveCorpus(store, summary, { id: newCorpusId(), name, origin }, documents);
}
