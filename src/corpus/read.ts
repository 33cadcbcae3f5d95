// Files to documents. Every row ends as a document or as a problem with its file and line.
import type { FileReport, InputFile, ReadOptions } from '../recipe/corpus.ts';
import type { Document, Span } from '../recipe/document.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import { MAX_DOCUMENT_CHARACTERS } from './limits.ts';
import { resolveOverlaps } from './overlaps.ts';
import { isProblem, type Draft } from './reader.ts';
import { openSources, type Source } from './recognise.ts';
import { splitsByName } from './split.ts';
import { checkEncoding } from './text.ts';
import { fileProblem } from './unpack.ts';

export type { InputFile, ReadOptions };

export interface CorpusBatch {
  documents: Document[];
  problems: Problem[];
  /** The share of the corpus read so far. */
  progress: number;
  /** Each document's place among the corpus's rows, from 0. Rows that were left out count. */
  rows?: number[];
}

export interface CorpusStream {
  /** Their counts are complete once the batches end. */
  files: FileReport[];
  /** Ends in a refusal if no document could be read. */
  batches: AsyncGenerator<CorpusBatch>;
}

/** Gives each label its final name, and notices names that are probably one type. */
function typeNames(renames: ReadOptions['types'] = {}) {
  const chosen = new Map(Object.entries(renames));
  const names = new Map<string, string>();
  return {
    nameOf(label: string): string {
      if (!names.has(label)) {
        const clean = label.normalize('NFKC').trim();
        names.set(label, chosen.get(clean)?.trim() ?? clean);
      }
      return names.get(label)!;
    },
    similar(): Problem[] {
      const groups = new Map<string, string[]>();
      for (const name of new Set(names.values())) {
        const key = name.toLowerCase().replace(/[\s._-]/g, '');
        groups.set(key, [...(groups.get(key) ?? []), name]);
      }
      return [...groups.values()].flatMap((types) =>
        types.length > 1 ? { code: 'similar-types', types } : [],
      );
    },
  };
}

function checkText(item: Draft | Problem): Draft | Problem {
  if (isProblem(item)) return item;
  const { text, line, id: row = '' } = item;
  if (text.length > MAX_DOCUMENT_CHARACTERS)
    return { code: 'text-too-long', line, row, limit: MAX_DOCUMENT_CHARACTERS };
  return text.trim() ? item : { code: 'text-empty', line, row };
}

/** Renames types, takes white space off the ends of spans, and resolves overlaps. */
function tidy(
  draft: Draft,
  nameOf: (label: string) => string,
): { spans: Span[]; problems: Problem[] } {
  const { text, problems = [] } = draft;
  if (draft.spans.length === 0) return { spans: draft.spans, problems };
  const trimmed = draft.spans.flatMap((span) => {
    const label = nameOf(span.label);
    const found = text.slice(span.start, span.end);
    const start = span.end - found.trimStart().length;
    const end = span.start + found.trimEnd().length;
    if (label && start >= end)
      problems.push({ code: 'span-left-out', span: `A blank span (${label})` });
    return label && start < end ? [{ start, end, label }] : [];
  });
  const resolved = resolveOverlaps(text, trimmed);
  return { spans: resolved.spans, problems: problems.concat(resolved.problems) };
}

async function* readSource(
  source: Source,
  report: FileReport,
  nameOf: (label: string) => string,
): AsyncGenerator<Omit<CorpusBatch, 'progress'>> {
  const file = source.name;
  const damage = { count: 0, line: 0 };
  const closing: Problem[] = [];
  try {
    for await (const items of source.read()) {
      const documents: Document[] = [];
      const problems: Problem[] = [];
      const rows: number[] = [];
      for (const item of items.map(checkText)) {
        if (isProblem(item)) {
          if ('row' in item) report.rowsLeftOut++;
          problems.push({ ...item, file });
          continue;
        }
        const { text, line } = item;
        const { spans, problems: lost } = tidy(item, nameOf);
        for (const problem of lost)
          problems.push({ ...problem, file, line, inRow: item.id } as Problem);
        if (text.includes('\ufffd') && damage.count++ === 0) damage.line = line;
        rows.push(report.documents++ + report.rowsLeftOut);
        report.entities += spans.length;
        documents.push({
          id: item.id ?? String(report.documents + report.rowsLeftOut),
          text,
          spans,
          file,
          line,
        });
      }
      yield { documents, problems, rows };
    }
    if (report.documents + report.rowsLeftOut === 0) closing.push({ code: 'file-empty', file });
  } catch (error) {
    closing.push(fileProblem(error, file));
  }
  if (damage.count > 0) closing.push({ code: 'encoding-damage', file, ...damage });
  if (report.labelled && report.documents > 0 && report.entities === 0 && report.format !== 'brat')
    closing.push({ code: 'file-without-entities', file, count: report.documents });
  yield { documents: [], problems: closing };
}

/** Recognises the files, and reads them in small batches so that size does not matter. */
export async function streamCorpus(
  inputs: InputFile[],
  options: ReadOptions = {},
  signal?: AbortSignal,
): Promise<CorpusStream> {
  if (options.encoding) checkEncoding(options.encoding);
  const { sources, problems } = await openSources(inputs, options, signal);
  const splits = splitsByName(sources.map(({ name }) => name));
  const files = sources.map(({ name, layout }) => ({
    name,
    ...layout,
    split: splits?.get(name),
    documents: 0,
    entities: 0,
    rowsLeftOut: 0,
  }));

  async function* batches(): AsyncGenerator<CorpusBatch> {
    const types = typeNames(options.types);
    const total = sources.reduce((sum, { bytes }) => sum + bytes, 0);
    const isCause = (problem: Problem): boolean =>
      ![
        'encoding-unsure',
        'file-not-data',
        'file-unlabelled',
        'labels-not-understood',
        'above-header',
        'total-row',
      ].includes(problem.code);
    let cause = problems.find(isCause);
    let [done, rowsDone] = [0, 0];
    yield { documents: [], problems, progress: 0 };
    for (const [index, source] of sources.entries()) {
      for await (const batch of readSource(source, files[index], types.nameOf)) {
        signal?.throwIfAborted();
        cause ??= batch.problems.find(isCause);
        const rows = batch.rows?.map((row) => rowsDone + row);
        yield { ...batch, rows, progress: (done + source.position.bytes) / total };
      }
      done += source.bytes;
      rowsDone += files[index].documents + files[index].rowsLeftOut;
    }
    if (files.every(({ documents }) => documents === 0)) refuse(cause ?? { code: 'corpus-empty' });
    yield { documents: [], problems: types.similar(), progress: 1 };
  }
  return { files, batches: batches() };
}

export async function readCorpus(
  inputs: InputFile[],
  options?: ReadOptions,
): Promise<{ documents: Document[]; problems: Problem[]; files: FileReport[] }> {
  const { files, batches } = await streamCorpus(inputs, options);
  const all: CorpusBatch[] = [];
  for await (const batch of batches) all.push(batch);
  return {
    documents: all.flatMap(({ documents }) => documents),
    problems: all.flatMap(({ problems }) => problems),
    files,
  };
}
