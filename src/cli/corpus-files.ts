// Paths and addresses to documents, and the options that steer reading.
import {
  createReadStream,
  existsSync,
  openAsBlob,
  readdirSync,
  readFileSync,
  statSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { checkSize } from '../corpus/limits.ts';
import { streamCorpus, type CorpusStream } from '../corpus/read.ts';
import { isSystemFile } from '../corpus/unpack.ts';
import { fetchFile, isUrl } from '../corpus/url.ts';
import { readWordList } from '../corpus/word-list.ts';
import {
  OFFSET_ENDS,
  OFFSET_UNITS,
  splitNames,
  type InputFile,
  type ReadOptions,
} from '../recipe/corpus.ts';
import type { Document } from '../recipe/document.ts';
import { formatCount } from '../recipe/format.ts';
import { describeProblem, refuse, type Problem } from '../recipe/problem.ts';
import type { WordList } from '../recipe/review.ts';
import { repeated } from './arguments.ts';
import { say, showProgress } from './terminal.ts';

const SHOWN_PROBLEMS = 20;
/** Reading that is over this soon shows no progress. */
const QUIET_MS = 1000;

async function filesAt(path: string): Promise<InputFile[]> {
  if (isUrl(path)) return [await fetchFile({ url: path })];
  const entry =
    statSync(path, { throwIfNoEntry: false }) ?? refuse({ code: 'file-missing', file: path });
  if (entry.isDirectory()) {
    const names = readdirSync(path)
      .filter((name) => !isSystemFile(name))
      .sort();
    return (await Promise.all(names.map((name) => filesAt(join(path, name))))).flat();
  }
  // Node 20 gives a Blob of over 4 GiB a wrong size.
  checkSize('corpus', entry.size);
  // A pipe can be read only once.
  const blob = entry.isFile()
    ? await openAsBlob(path)
    : new Blob([await buffer(createReadStream(path))]);
  return [{ name: path.replaceAll(sep, '/'), blob }];
}

/** Naming either of brat's two files brings the other. */
function withBratPartner(path: string): string[] {
  const pair = ['.txt', '.ann'].map((extension) => path.replace(/\.(txt|ann)$/, extension));
  return pair.every(existsSync) ? pair : [path];
}

export async function streamCorpusPaths(
  paths: string[],
  options?: ReadOptions,
): Promise<CorpusStream> {
  const files = await Promise.all([...new Set(paths.flatMap(withBratPartner))].map(filesAt));
  const started = performance.now();
  const corpus = await streamCorpus(files.flat(), options);
  async function* batches(): CorpusStream['batches'] {
    for await (const batch of corpus.batches) {
      if (performance.now() - started > QUIET_MS)
        showProgress(`Reading: ${Math.round(100 * batch.progress)}%`, batch.progress);
      yield batch;
    }
  }
  return { ...corpus, batches: batches() };
}

/** A corpus's documents in batches. Its first problems go to standard error once it has been read. */
export async function* reportingProblems({
  files,
  batches,
}: CorpusStream): AsyncGenerator<Document[]> {
  const shown: Problem[] = [];
  let count = 0;
  for await (const { documents, problems } of batches) {
    shown.push(...problems.slice(0, SHOWN_PROBLEMS - shown.length));
    count += problems.length;
    yield documents;
  }
  for (const problem of shown) say(describeProblem(problem));
  if (count > shown.length)
    say(`And ${count - shown.length} more. For all of them: tagsmith inspect --problems FILE.csv`);
  for (const { name, documents, rowsLeftOut } of files)
    if (rowsLeftOut > 0)
      say(`${name}: ${rowsLeftOut} of ${documents + rowsLeftOut} rows are left out.`);
}

export async function readCorpusPaths(paths: string[], options?: ReadOptions): Promise<Document[]> {
  const batches: Document[][] = [];
  for await (const documents of reportingProblems(await streamCorpusPaths(paths, options)))
    batches.push(documents);
  return batches.flat();
}

export async function readWordPaths(paths: string[]): Promise<WordList['entries']> {
  const { entries, problems } = await readWordList((await Promise.all(paths.map(filesAt))).flat());
  for (const problem of problems.slice(0, SHOWN_PROBLEMS)) say(describeProblem(problem));
  if (problems.length > SHOWN_PROBLEMS) say(`And ${problems.length - SHOWN_PROBLEMS} more.`);
  const types = new Set(entries.map(({ label }) => label));
  say(`${paths.join(', ')}: ${formatCount(entries.length)} words (${[...types].join(', ')}).`);
  return entries;
}

function rename(value: string): [string, string] {
  const [, from, to] = /^(.+?)=(.+)$/.exec(value) ?? [];
  if (!to) throw new InvalidArgumentError('Write it as OLD=NEW.');
  return [from, to];
}

export function addReadOptions(command: Command): Command {
  const options = [
    new Option('--text-column <name>', 'the column that holds the text (repeatable)').argParser(
      repeated,
    ),
    new Option('--entity-column <name>', 'a column that holds entities (repeatable)').argParser(
      repeated,
    ),
    new Option(
      '--label-names <names>',
      'names of numbered labels: O,B-PER,I-PER or 12=LOC,13=PER, or a file of them',
    ).argParser((value) => splitNames(existsSync(value) ? readFileSync(value, 'utf8') : value)),
    new Option(
      '--rename-type <old=new>',
      'rename a type, or merge it into another (repeatable)',
    ).argParser((value, earlier: string[][] = []) => [...earlier, rename(value)]),
    new Option('--drop-type <type>', 'leave a type out (repeatable)').argParser(repeated),
    new Option('--encoding <name>', 'such as UTF-8, GBK, Big5 or UTF-16LE'),
    new Option('--offset-unit <unit>', 'what offsets count').choices(OFFSET_UNITS),
    new Option('--offset-end <kind>', 'whether an end offset is part of its span').choices(
      OFFSET_ENDS,
    ),
    new Option('--keep-unconfirmed', 'also load skipped, unannotated and disputed tasks'),
    new Option('--text-only', 'ignore labels'),
  ];
  for (const option of options)
    command.addOption(option.helpGroup('Reading data (normally settled from the files):'));
  return command;
}

export function readOptionsOf(command: Command): ReadOptions {
  const { textColumn, entityColumn, renameType = [], dropType = [], ...flags } = command.opts();
  const { encoding, offsetUnit, offsetEnd, labelNames, keepUnconfirmed, textOnly } = flags;
  return {
    ...{ encoding, offsetUnit, offsetEnd, labelNames, keepUnconfirmed, textOnly },
    textColumns: textColumn,
    entityColumns: entityColumn,
    types: Object.fromEntries([...renameType, ...dropType.map((type: string) => [type, ''])]),
  };
}
