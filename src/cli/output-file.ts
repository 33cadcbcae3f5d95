// Documents out, to a file or to standard output.
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Option, type Command } from 'commander';
import { pipeline } from 'node:stream/promises';
import { EXPORT_FORMATS } from '../recipe/corpus.ts';

/** A failure, or Ctrl-C, leaves any earlier file as it was. */
export async function save(path: string, texts: AsyncIterable<string>): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  await mkdir(dirname(path), { recursive: true });
  const cancel = new AbortController();
  process.once('SIGINT', () => cancel.abort());
  try {
    await pipeline(texts, createWriteStream(draft), { signal: cancel.signal });
    await rename(draft, path);
  } catch (error) {
    throw cancel.signal.aborted ? new Error(`Cancelled. Nothing was written to ${path}.`) : error;
  } finally {
    await rm(draft, { force: true });
  }
}

export const writeOutput = (
  path: string | undefined,
  texts: AsyncIterable<string>,
): Promise<void> => (path ? save(path, texts) : pipeline(texts, process.stdout, { end: false }));

export const addOutputOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--to <format>', 'the format to write')
        .choices(Object.keys(EXPORT_FORMATS))
        .default('jsonl'),
    )
    .option('--out <file>', 'where to write (default: standard output)');
