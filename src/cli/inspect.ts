// The two commands that need no GPU: look into a corpus, and write it in another format.
import { Command } from 'commander';
import { toEntities } from '../corpus/entities.ts';
import { HealthCheck } from '../corpus/health.ts';
import { writeDocuments, writeProblems } from '../corpus/write.ts';
import { openModel } from '../model-files/open.ts';
import {
  describeLayout,
  type FileReport,
  type Health,
  type TokenHealth,
} from '../recipe/corpus.ts';
import { formatCount } from '../recipe/format.ts';
import { describeProblem, problemMessage, type Problem } from '../recipe/problem.ts';
import { TokenCheck } from '../workflows/health-tokens.ts';
import {
  addReadOptions,
  readOptionsOf,
  reportingProblems,
  streamCorpusPaths,
} from './corpus-files.ts';
import { examples } from './help.ts';
import { loadModel, pretrainedChoice } from './model-source.ts';
import { addOutputOptions, checkOutput, save, writeOutput } from './output-file.ts';
import { print, printable, table } from './terminal.ts';

const SHOWN_ROWS = 30;
const BAR_WIDTH = 30;

const corpusCommand = (name: string, example: string): Command =>
  addReadOptions(
    new Command(name)
      .argument('<files...>', 'files, folders, zip or gzip archives, or http(s) addresses')
      .addHelpText('after', examples(`${name} ${example}`)),
  );

function firstOf(lines: string[]): string {
  const more =
    lines.length > SHOWN_ROWS ? [`… and ${formatCount(lines.length - SHOWN_ROWS)} more`] : [];
  return [...lines.slice(0, SHOWN_ROWS), ...more].join('\n');
}

function bars(heading: string, rows: [string, number][]): string {
  const most = rows.reduce((largest, [, count]) => Math.max(largest, count), 0);
  const shown = rows.slice(0, SHOWN_ROWS + 1);
  const lines = table(shown.map(([name, count]) => [name, formatCount(count)])).split('\n');
  const drawn = rows.map(
    ([, count], index) => `  ${lines[index]}  ${'█'.repeat(Math.ceil((BAR_WIDTH * count) / most))}`,
  );
  return `${heading}\n${firstOf(drawn)}`;
}

function describeFile(file: FileReport): string {
  const { name, split, table, documents, entities, rowsLeftOut } = file;
  const lines = [
    `${name}${split ? ` (${split})` : ''}: ${describeLayout(file)}`,
    table &&
      `text in ${table.textColumns.join(' + ')}; entities in ${table.entityColumns.join(', ') || 'no column'}`,
    `${formatCount(documents)} documents, ${formatCount(entities)} entities` +
      (rowsLeftOut > 0
        ? `; ${formatCount(rowsLeftOut)} of ${formatCount(documents + rowsLeftOut)} rows left out`
        : ''),
  ];
  return lines.filter(Boolean).join('\n  ');
}

function report(
  files: FileReport[],
  health: Health,
  tokens: TokenHealth,
  problems: Problem[],
): string {
  const list = (heading: string, items: Problem[]): string | false =>
    items.length > 0 && `${heading}\n${firstOf(items.map((item) => `- ${describeProblem(item)}`))}`;
  const sections = [
    firstOf(files.map(describeFile)),
    `In all: ${formatCount(health.documents)} documents, ${formatCount(health.entities)} entities, ` +
      `${formatCount(tokens.tokens)} tokens (${formatCount(tokens.unknownTokens)} [UNK]) with the ${tokens.tokenizer} tokenizer.`,
    health.entities > 0 &&
      bars(
        'Entities by type',
        health.types.map(({ label, count }) => [label, count]),
      ),
    bars(
      'Documents by length in characters',
      health.lengths.map(({ upTo, count }) => [`up to ${formatCount(upTo)}`, count]),
    ),
    list('Findings', [...health.findings, ...tokens.findings]),
    list('Problems (--problems saves the whole list)', problems),
  ];
  return printable(sections.filter(Boolean).join('\n\n'));
}

const problemJson = (problem: Problem): object => ({
  file: problem.file ?? null,
  line: problem.line ?? null,
  message: problemMessage(problem),
  code: problem.code,
});

async function inspect(
  paths: string[],
  flags: Record<string, string>,
  command: Command,
): Promise<void> {
  const { model, json } = flags;
  checkOutput(flags.problems, paths);
  const { files, batches } = await streamCorpusPaths(paths, readOptionsOf(command));
  const healthCheck = new HealthCheck(files);
  const folder = model === 'scratch' ? undefined : await loadModel(pretrainedChoice(model));
  const tokenCheck = new TokenCheck(model, folder && (await openModel(folder)).tokenizer);
  const problems: Problem[] = [];
  let separator = '';
  let summary = {};
  if (json) await print('{"documents": [');
  try {
    for await (const batch of batches) {
      healthCheck.add(batch);
      await tokenCheck.add(batch.documents);
      for (const problem of batch.problems) problems.push(problem);
      if (!json || batch.documents.length === 0) continue;
      const lines = batch.documents.map(({ text, spans }) =>
        JSON.stringify({ text, entities: toEntities(text, spans) }),
      );
      await print(separator + lines.join('\n,'));
      separator = ',';
    }
    const [health, tokens] = [healthCheck.report(), await tokenCheck.report()];
    if (!json) return await print(report(files, health, tokens, problems));
    const findings = [...health.findings, ...tokens.findings].map((finding) => ({
      ...finding,
      message: problemMessage(finding),
    }));
    summary = { files, health: { ...health, ...tokens, findings } };
  } finally {
    // The list matters most when no row could be read.
    if (json)
      await print(
        `], ${JSON.stringify({ problems: problems.map(problemJson), ...summary }).slice(1)}`,
      );
    if (flags.problems) await save(flags.problems, writeProblems([problems]));
  }
}

export const inspectCommand = (): Command =>
  corpusCommand('inspect', 'labelled.csv --model hfl/rbt3 --problems left-out.csv')
    .description('report how a corpus is read, what is left out, and its health')
    .option('--json', 'print the documents, problems and report as JSON')
    .option('--model <model>', 'the hub id or folder whose tokenizer is checked', 'scratch')
    .option('--problems <file>', 'save every problem as CSV')
    .action(inspect);

export const convertCommand = (): Command =>
  addOutputOptions(corpusCommand('convert', 'labelled.xlsx --to conll --out labelled.conll'))
    .description('write a corpus in another format')
    .action(async (paths, { to, out }, command) => {
      checkOutput(out, paths);
      const corpus = await streamCorpusPaths(paths, readOptionsOf(command));
      const texts = writeDocuments(
        reportingProblems(corpus),
        to,
        corpus.files.some(({ labelled }) => labelled),
      );
      await writeOutput(out, texts);
    });
