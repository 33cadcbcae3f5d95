// Looking into a stored corpus a chunk at a time: pages, search and downloads.
import { writeDocuments, writeProblems } from '../corpus/write.ts';
import { writeZip } from '../model-files/zip.ts';
import {
  baseName,
  EXPORT_FORMATS,
  type CorpusPage,
  type CorpusQuery,
  type ExportFormat,
  type InputFile,
  type SplitName,
} from '../recipe/corpus.ts';
import type { Document } from '../recipe/document.ts';
import type { StoredCorpus } from './corpus-library.ts';

function matcher({ search, type }: CorpusQuery): (document: Document) => boolean {
  const pattern = new RegExp(search.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), 'iu');
  return ({ text, spans }) =>
    (!type || spans.some(({ label }) => label === type)) && pattern.test(text);
}

/** The matches in each chunk. Counted once a query, so that turning pages reads only what it shows. */
export async function countMatches(
  corpus: StoredCorpus,
  query: CorpusQuery,
  signal?: AbortSignal,
): Promise<number[]> {
  if (!query.search && !query.type) return corpus.chunkSizes;
  const matches = matcher(query);
  const counts = [];
  for await (const documents of corpus.documents()) {
    signal?.throwIfAborted();
    counts.push(documents.filter(matches).length);
  }
  return counts;
}

export async function readPage(
  corpus: StoredCorpus,
  query: CorpusQuery,
  counts: number[],
  range: { start: number; end: number },
): Promise<CorpusPage> {
  const documents: Document[] = [];
  let matches = 0;
  for (const [index, count] of counts.entries()) {
    const [start, end] = [Math.max(0, range.start - matches), Math.min(count, range.end - matches)];
    if (start < end)
      documents.push(...(await corpus.chunk(index)).filter(matcher(query)).slice(start, end));
    matches += count;
  }
  return { matches, documents };
}

export async function toBlob(texts: AsyncIterable<string>): Promise<Blob> {
  const parts = [];
  for await (const text of texts) parts.push(new Blob([text]));
  return new Blob(parts);
}

/** One file, or a zip of train, dev and test where the corpus came with its own splits. */
export async function exportCorpus(corpus: StoredCorpus, format: ExportFormat): Promise<InputFile> {
  const extension = EXPORT_FORMATS[format];
  const splitOf = new Map(corpus.summary.files.map(({ name, split }) => [name, split]));
  async function* documentsIn(split: SplitName | undefined): AsyncGenerator<Document[]> {
    for await (const documents of corpus.documents())
      yield documents.filter(({ file }) => splitOf.get(file) === split);
  }
  const files = new Map<string, Blob>();
  for (const split of new Set(splitOf.values())) {
    const blob = await toBlob(writeDocuments(documentsIn(split), format, corpus.summary.labelled));
    if (!split) return { name: `${baseName(corpus.summary)}.${extension}`, blob };
    files.set(`${split}.${extension}`, blob);
  }
  return { name: `${baseName(corpus.summary)}.zip`, blob: await writeZip(files) };
}

export async function exportProblems(corpus: StoredCorpus): Promise<InputFile> {
  const blob = await toBlob(writeProblems(corpus.problems()));
  return { name: `${baseName(corpus.summary)}-problems.csv`, blob };
}
