import { unzipBytes, unzipEntry, ZIP_SIGNATURE, zipEntries } from '../model-files/zip.ts';
import type { InputFile } from '../recipe/corpus.ts';
import { errorText, ProblemError, refuse, type Problem } from '../recipe/problem.ts';
import { bytesIn, sizeOf, SMALL_FILE_BYTES, toBlob, type Content } from './content.ts';
import { checkSize, collect, MAX_ARCHIVE_DEPTH } from './limits.ts';

const SIGNATURES = { gzip: '\x1f\ufffd\x08', parquet: 'PAR1' };
const SYSTEM_FILE = /(^|\/)(\.[^./]|__MACOSX\/|~\$|Thumbs\.db$|desktop\.ini$)/;

export const isSystemFile = (relativePath: string): boolean => SYSTEM_FILE.test(relativePath);

/** A model's vocabulary and settings are text, and would pass for a corpus. */
function checkNotModel(names: string[]): void {
  const has = (file: RegExp): boolean => names.some((name) => file.test(name));
  if (has(/(^|\/)config\.json$/) && has(/\.safetensors$|(^|\/)pytorch_model[^/]*\.bin$/))
    refuse({ code: 'model-not-corpus' });
}

export interface UnpackedFile {
  name: string;
  content: Content;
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
  checkNotModel(inputs.map(({ name }) => name));
  checkSize('corpus', bytes);

  async function open(name: string, given: Content, depth: number): Promise<unknown> {
    signal?.throwIfAborted();
    const content = sizeOf(given) > SMALL_FILE_BYTES ? given : await bytesIn(given);
    const start = new TextDecoder().decode(await bytesIn(content, 0, 4));
    if (start === SIGNATURES.parquet) return files.push({ name, content, kind: 'parquet' });
    const isGzip = start.startsWith(SIGNATURES.gzip);
    if (!isGzip && start !== ZIP_SIGNATURE) return files.push({ name, content, kind: 'text' });
    if (depth >= MAX_ARCHIVE_DEPTH) refuse({ code: 'archive-too-deep', limit: MAX_ARCHIVE_DEPTH });
    const blob = toBlob(content);
    bytes -= blob.size;

    if (isGzip) {
      const statedSize = new DataView(await blob.slice(-4).arrayBuffer()).getUint32(0, true);
      // A file that was cut short ends in noise. Deflate shrinks nothing more than 1,032 times.
      if (statedSize <= blob.size * 1032) checkSize('corpus', bytes + statedSize);
      const stream = blob.stream().pipeThrough(new DecompressionStream('gzip'), { signal });
      const inflated = await collect(stream, bytes);
      bytes += inflated.size;
      return open(name.replace(/\.gz(ip)?$/i, ''), inflated, depth + 1);
    }

    const entries = await zipEntries(blob);
    checkNotModel(entries.map(({ filename }) => filename));
    const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    checkSize('corpus', (bytes += size));
    if (entries.some(({ filename }) => filename === 'xl/workbook.xml')) {
      checkSize('workbook', size);
      return files.push({ name, content, kind: 'xlsx' });
    }
    if (
      entries.some(({ filename }) => filename === '[Content_Types].xml' || filename === 'mimetype')
    )
      refuse({ code: 'file-not-text' });
    for (const entry of entries) {
      if (isSystemFile(entry.filename)) continue;
      const unzip = entry.uncompressedSize > SMALL_FILE_BYTES ? unzipEntry : unzipBytes;
      await add(`${name}/${entry.filename}`, await unzip(entry), depth + 1);
    }
  }

  const add = (name: string, content: Content, depth: number): Promise<unknown> =>
    open(name, content, depth).catch((error) => problems.push(fileProblem(error, name)));

  for (const { name, blob } of inputs) await add(name, blob, 0);
  return { files, problems };
}
