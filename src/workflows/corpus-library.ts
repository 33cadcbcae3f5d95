// Stored corpora. Each is one bundle: its documents and problems in chunks, and the files as they
// came, so that they can be read again with other options.
import { HealthCheck } from '../corpus/health.ts';
import type { CorpusStream } from '../corpus/read.ts';
import { hashText } from '../corpus/seen-texts.ts';
import { duplicateKey, splitCorpus } from '../corpus/split.ts';
import type { CorpusOrigin, CorpusSummary, InputFile, ReadOptions } from '../recipe/corpus.ts';
import type { Document, Splits } from '../recipe/document.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import { hash } from '../recipe/random.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { prefixedStore } from '../store/prefixed.ts';
import { deleteBundle, readBundle, recordKeys, writeBundle } from '../store/records.ts';

const CORPORA = 'corpora/';
const CHUNK_CHARACTERS = 500_000;
/** What a document or problem takes in a chunk, besides its text. */
const ITEM_CHARACTERS = 100;
const FIRST_PROBLEMS = 100;

interface Contents {
  summary: CorpusSummary;
  sources: { name: string; size: number }[];
  /** Documents in each chunk. */
  chunkSizes: number[];
}

export interface StoredCorpus extends Pick<Contents, 'summary' | 'chunkSizes'> {
  sources: InputFile[];
  chunk(index: number): Promise<Document[]>;
  documents(): AsyncGenerator<Document[]>;
  problems(): AsyncGenerator<Problem[]>;
}

export interface CorpusImport {
  id: string;
  files: InputFile[];
  options: ReadOptions;
}

/** The shared folder's name, or the first file's. */
function corpusName(files: InputFile[]): string {
  const [first, ...others] = new Set(files.map(({ name }) => name.split('/')[0]));
  return others.length > 0 ? `${first} and ${others.length} more` : first;
}

/** Replaces the corpus of that id only once the whole import has succeeded. */
export async function importCorpus(
  store: KeyValueStore,
  { id, files: inputs, options }: CorpusImport,
  signal?: AbortSignal,
  onProgress?: (share: number) => unknown,
): Promise<CorpusSummary> {
  // Listing and training need none of the readers, which are most of this code's size.
  const { streamCorpus } = await import('../corpus/read.ts');
  const stream = await streamCorpus(inputs, options, signal);
  const heading = { id, name: corpusName(inputs), options };
  return storeCorpus(store, heading, inputs, stream, signal, onProgress);
}

export const isPartial = (origin?: CorpusOrigin): boolean =>
  origin?.by === 'review' && origin.partial;

/** Stores documents that were made from those of `parent`, which stays as it is. */
export function deriveCorpus(
  store: KeyValueStore,
  parent: CorpusSummary,
  heading: Required<Pick<CorpusSummary, 'id' | 'name' | 'origin'>>,
  documents: Document[],
): Promise<CorpusSummary> {
  const files = new Map(
    parent.files.map(({ name, format, split }) => [
      name,
      {
        ...{ name, format, labelled: true, documents: 0, entities: 0, rowsLeftOut: 0 },
        split: isPartial(heading.origin) ? undefined : split,
      },
    ]),
  );
  for (const { file, spans } of documents) {
    files.get(file)!.documents++;
    files.get(file)!.entities += spans.length;
  }
  async function* batches(): CorpusStream['batches'] {
    yield { documents, problems: [], progress: 1 };
  }
  const stream = { files: [...files.values()], batches: batches() };
  return storeCorpus(store, { ...heading, options: {} }, [], stream);
}

async function storeCorpus(
  store: KeyValueStore,
  heading: Pick<CorpusSummary, 'id' | 'name' | 'options' | 'origin'>,
  inputs: InputFile[],
  { files, batches }: CorpusStream,
  signal?: AbortSignal,
  onProgress?: (share: number) => unknown,
): Promise<CorpusSummary> {
  const check = new HealthCheck(files);
  const summary: CorpusSummary = {
    ...heading,
    created: Date.now(),
    labelled: false,
    files,
    health: check.report(),
    problemCount: 0,
    firstProblems: [],
  };
  const sources = inputs.map(({ name, blob }) => ({ name, size: blob.size }));
  const contents: Contents = { summary, sources, chunkSizes: [] };

  // The bundle's value is written after its last file, by when this has filled it in.
  async function* blobs(): AsyncGenerator<[string, Blob]> {
    let documents: Document[] = [];
    let problems: Problem[] = [];
    let characters = 0;
    function* flush(): Generator<[string, Blob]> {
      const index = contents.chunkSizes.push(documents.length) - 1;
      yield [`documents-${index}`, new Blob([JSON.stringify(documents)])];
      if (problems.length > 0) yield [`problems-${index}`, new Blob([JSON.stringify(problems)])];
      [documents, problems, characters] = [[], [], 0];
    }
    for await (const batch of batches) {
      check.add(batch);
      for (const problem of batch.problems) {
        if (summary.problemCount++ < FIRST_PROBLEMS) summary.firstProblems.push(problem);
        problems.push(problem);
        characters += ITEM_CHARACTERS;
      }
      for (const document of batch.documents) {
        documents.push(document);
        characters += ITEM_CHARACTERS + document.text.length;
        if (characters >= CHUNK_CHARACTERS) yield* flush();
      }
      await onProgress?.(batch.progress);
    }
    yield* flush();
    yield ['sources', new Blob(inputs.map(({ blob }) => blob))];
    signal?.throwIfAborted();
    summary.health = check.report();
    summary.labelled = summary.health.entities > 0;
  }
  await writeBundle(store, CORPORA + heading.id, contents, blobs());
  return summary;
}

export async function openCorpus(store: KeyValueStore, id: string): Promise<StoredCorpus> {
  const { value, files } =
    (await readBundle<Contents>(store, CORPORA + id)) ?? refuse({ code: 'corpus-missing' });
  const parse = async <Item>(name: string): Promise<Item[]> =>
    JSON.parse(await files.get(name)!.text());
  async function* all<Item>(kind: string): AsyncGenerator<Item[]> {
    for (const name of files.keys()) if (name.startsWith(kind)) yield parse<Item>(name);
  }
  let end = 0;
  return {
    ...value,
    sources: value.sources.map(({ name, size }) => ({
      name,
      blob: files.get('sources')!.slice(end, (end += size)),
    })),
    chunk: (index) => parse(`documents-${index}`),
    documents: () => all('documents'),
    problems: () => all('problems'),
  };
}

/** Newest first. */
export async function listCorpora(store: KeyValueStore): Promise<CorpusSummary[]> {
  const keys = await recordKeys(store, CORPORA);
  const bundles = await Promise.all(keys.map((key) => readBundle<Contents>(store, key)));
  return bundles
    .flatMap((bundle) => bundle?.value.summary ?? [])
    .sort((a, b) => b.created - a.created);
}

/** Where a corpus's review keeps its ranking and its edits. */
export const reviewStore = (store: KeyValueStore, id: string): KeyValueStore =>
  prefixedStore(store, `reviews/${id}/`);

export async function deleteCorpus(store: KeyValueStore, id: string): Promise<void> {
  await deleteBundle(store, CORPORA + id);
  const review = reviewStore(store, id);
  await Promise.all((await review.keys('')).map((key) => review.delete(key)));
}

/** Frees what an import left behind when its tab was closed. No import may be running. */
export async function deleteUnfinishedImports(store: KeyValueStore): Promise<void> {
  const finished = await recordKeys(store, CORPORA);
  for (const key of await store.keys(CORPORA))
    if (!finished.some((corpus) => key.startsWith(corpus))) await store.delete(key);
}

export async function allDocuments(corpus: StoredCorpus): Promise<Document[]> {
  const chunks: Document[][] = [];
  for await (const documents of corpus.documents()) chunks.push(documents);
  return chunks.flat();
}

const FIFTHS = ['train', 'train', 'train', 'dev', 'test'] as const;

/** By each text alone, so that none changes sides as later versions add more. */
function splitByText(documents: Document[], seed: number): Splits {
  const splits: Splits = { train: [], dev: [], test: [] };
  for (const document of documents) {
    const fifth = hash(seed, hashText(duplicateKey(document.text)) >>> 0) % FIFTHS.length;
    splits[FIFTHS[fifth]].push(document);
  }
  return splits;
}

/** The user's own splits if the corpus has them, else automatic ones. */
export async function loadSplits(
  store: KeyValueStore,
  corpusId: string,
  seed: number,
): Promise<Splits> {
  const corpus = await openCorpus(store, corpusId);
  const split = isPartial(corpus.summary.origin) ? splitByText : splitCorpus;
  return split(await allDocuments(corpus), seed);
}
