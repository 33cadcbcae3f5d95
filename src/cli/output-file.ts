// Documents out, to a file or to standard output.
import { createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Option, type Command } from 'commander';
import { pipeline } from 'node:stream/promises';
import { EXPORT_FORMATS } from '../recipe/corpus.ts';
import { write } from './terminal.ts';

/** Refuses at once a file that could not be written, or whose data would be lost. */
export function checkOutput(path: string | undefined, inputs: string[]): void {
  if (!path || !existsSync(path)) return;
  const [target, ...sources] = [path, ...inputs.filter(existsSync)].map((each) =>
    statSync(each, { bigint: true }),
  );
  if (target.isDirectory()) throw new Error(`${path} is a folder. Name a file to write.`);
  if (sources.some(({ ino, dev }) => ino === target.ino && dev === target.dev))
    throw new Error(`${path} is one of the files to read. Name another to write.`);
}

/** A failure, or Ctrl-C, leaves any earlier file as it was. */
export async function save(path: string, texts: AsyncIterable<string> | string[]): Promise<void> {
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

export async function writeOutput(
  path: string | undefined,
  texts: AsyncIterable<string>,
): Promise<void> {
  if (path) return save(path, texts);
  for await (const text of texts) await write(text);
}

export const addOutputOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--to <format>', 'the format to write')
        .choices(Object.keys(EXPORT_FORMATS))
        .default('jsonl'),
    )
    .option('--out <file>', 'where to write (default: standard output)');
