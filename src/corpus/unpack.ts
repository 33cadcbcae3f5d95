import { isZip, unzipEntry, zipEntries } from '../model-files/zip.ts';
import type { InputFile } from '../recipe/corpus.ts';
import { errorText, ProblemError, refuse, type Problem } from '../recipe/problem.ts';
import { checkSize, collect, MAX_ARCHIVE_DEPTH } from './limits.ts';

const SIGNATURES = { gzip: '\x1f\ufffd\x08', parquet: 'PAR1' };
const SYSTEM_FILE = /(^|\/)(\.[^./]|__MACOSX\/|~\$|Thumbs\.db$|desktop\.ini$)/;

export const isSystemFile = (relativePath: string): boolean => SYSTEM_FILE.test(relativePath);

export interface UnpackedFile extends InputFile {
  kind: 'xlsx' | 'parquet' | 'text';
}

/** A failure costs one file and is returned as its problem. A limit or a cancel ends the import. */
export function fileProblem(error: unknown, file: string): Problem {
  if (error instanceof Error && error.name === 'AbortError') throw error;
  const problem: Problem =
    error instanceof ProblemError
      ? { file, ...error.problem }
      : { file, code: 'file-unreadable', reason: errorText(error) };
  if (problem.code === 'corpus-too-large' || problem.code === 'archive-too-deep') refuse(problem);
  return problem;
}

/** Replaces zip and gzip files by their contents. Sizes are checked before anything is inflated. */
export async function unpack(
  inputs: InputFile[],
  signal?: AbortSignal,
): Promise<{ files: UnpackedFile[]; problems: Problem[] }> {
  const files: UnpackedFile[] = [];
  const problems: Problem[] = [];
  let bytes = inputs.reduce((sum, { blob }) => sum + blob.size, 0);
  checkSize('corpus', bytes);

  async function open({ name, blob }: InputFile, depth: number): Promise<unknown> {
    signal?.throwIfAborted();
    const start = await blob.slice(0, 4).text();
    if (start === SIGNATURES.parquet) return files.push({ name, blob, kind: 'parquet' });
    const isGzip = start.startsWith(SIGNATURES.gzip);
    if (!isGzip && !(await isZip(blob))) return files.push({ name, blob, kind: 'text' });
    if (depth >= MAX_ARCHIVE_DEPTH) refuse({ code: 'archive-too-deep', limit: MAX_ARCHIVE_DEPTH });
    bytes -= blob.size;

    if (isGzip) {
      const statedSize = new DataView(await blob.slice(-4).arrayBuffer()).getUint32(0, true);
      // A file that was cut short ends in noise. Deflate shrinks nothing more than 1,032 times.
      if (statedSize <= blob.size * 1032) checkSize('corpus', bytes + statedSize);
      const stream = blob.stream().pipeThrough(new DecompressionStream('gzip'), { signal });
      const content = await collect(stream, bytes);
      bytes += content.size;
      return open({ name: name.replace(/\.gz(ip)?$/i, ''), blob: content }, depth + 1);
    }

    const entries = await zipEntries(blob);
    const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    checkSize('corpus', (bytes += size));
    if (entries.some(({ filename }) => filename === 'xl/workbook.xml')) {
      checkSize('workbook', size);
      return files.push({ name, blob, kind: 'xlsx' });
    }
    if (
      entries.some(({ filename }) => filename === '[Content_Types].xml' || filename === 'mimetype')
    )
      refuse({ code: 'file-not-text' });
    for (const entry of entries) {
      if (isSystemFile(entry.filename)) continue;
      const content = await unzipEntry(entry);
      await add({ name: `${name}/${entry.filename}`, blob: content }, depth + 1);
    }
  }

  const add = (file: InputFile, depth: number): Promise<unknown> =>
    open(file, depth).catch((error) => problems.push(fileProblem(error, file.name)));

  for (const file of inputs) await add(file, 0);
  return { files, problems };
}
