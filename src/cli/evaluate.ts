import type { Command } from 'commander';
import { toEntities } from '../corpus/entities.ts';
import { errorsByKind } from '../evaluate/errors.ts';
import type { Document, Span } from '../recipe/document.ts';
import type { SpanScores } from '../recipe/events.ts';
import { formatCount, formatPercent } from '../recipe/format.ts';
import { errorKindNames, type ErrorKind, type Evaluation } from '../recipe/review.ts';
import { checkGold, evaluationOf } from '../workflows/evaluation.ts';
import { repeated } from './arguments.ts';
import { readCorpusPaths, readOptionsOf } from './corpus-files.ts';
import { bracketed } from './bracketed.ts';
import { loadPredictor, MODEL_OPTION, modelCommand, showDocumentsDone } from './model-command.ts';
import { describeScores } from './run-display.ts';
import { print, printable, table } from './terminal.ts';

const SHOWN_ERRORS = 5;

function scoreTable({ scores, unseen }: Evaluation): string {
  const row = ([name, { precision, recall, f1, support }]: [string, SpanScores]): string[] => [
    name,
    ...[precision, recall, f1].map(formatPercent),
    formatCount(support),
  ];
  return table([
    ['Type', 'Precision', 'Recall', 'F1', 'Entities'],
    ...Object.entries(scores.by_label).map(row),
    ...(unseen ? [row(['Unseen in training', unseen])] : []),
  ]);
}

function confusionTable({ confusion: { labels, counts } }: Evaluation): string {
  const names = [...labels, '(none)'];
  const rows = counts.map((row, index) => [names[index], ...row.map(formatCount)]);
  return table([['Gold \\ predicted', ...names], ...rows]);
}

const errorLists = ({ errors }: Evaluation): string[] =>
  Object.entries(errors).map(([kind, { count, first }]) => {
    const examples = first
      .slice(0, SHOWN_ERRORS)
      .flatMap(({ file, line, text, gold, predicted }) => [
        `  ${file}, line ${line}`,
        `    gold:      ${bracketed(text, gold)}`,
        `    predicted: ${bracketed(text, predicted)}`,
      ]);
    const heading = `${errorKindNames[kind as ErrorKind]}: ${formatCount(count)}`;
    return printable([heading, ...examples].join('\n'));
  });

/** Every error, with offsets in code points from the start of its document. */
function errorsJson(documents: Document[], predicted: Span[][]): object {
  const errors = errorsByKind(
    documents.map((document) => ({
      ...document,
      spans: toEntities(document.text, document.spans),
    })),
    predicted.map((spans, index) => toEntities(documents[index].text, spans)),
  );
  return Object.fromEntries(
    Object.entries(errors).map(([kind, all]) => [
      kind,
      all.map(({ document: { id, file, line }, kind, ...sides }) => ({ id, file, line, ...sides })),
    ]),
  );
}

export const evaluateCommand = (): Command =>
  modelCommand('evaluate', 'test.bio --train train.bio')
    .description('score a model: entity F1 and its errors, or perplexity after MLM')
    .requiredOption(...MODEL_OPTION)
    .option('--train <file>', 'training data, to score unseen entities (repeatable)', repeated)
    .option('--json', 'print JSON, with every error and rates from 0 to 1')
    .action(async (files, { model, train, json }, command) => {
      const documents = await readCorpusPaths(files, readOptionsOf(command));
      const training = train && (await readCorpusPaths(train, readOptionsOf(command)));
      const predictor = await loadPredictor(model);
      if (predictor.objective === 'ner') checkGold(documents);
      const predicted: Span[][] = [];
      const scores = await predictor.evaluate(documents, (spans) =>
        showDocumentsDone(predicted.push(spans), documents.length),
      );
      if (predictor.objective === 'mlm')
        return print(json ? JSON.stringify(scores) : describeScores(scores));

      const evaluation = evaluationOf(documents, predicted, training);
      const { unseen, confusion } = evaluation;
      if (json) {
        const errors = errorsJson(documents, predicted);
        return print(JSON.stringify({ ...scores, unseen, confusion, errors }));
      }
      const parts = [
        `Entity F1: ${formatPercent(evaluation.scores.f1)}`,
        scoreTable(evaluation),
        `Overall: ${describeScores(scores)}`,
        confusionTable(evaluation),
        ...errorLists(evaluation),
      ];
      await print(parts.join('\n\n'));
    });
