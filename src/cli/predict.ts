// The two commands that apply a trained model.
import { Command } from 'commander';
import { toEntities } from '../corpus/entities.ts';
import type { Scores } from '../recipe/events.ts';
import { formatCount, formatPercent } from '../recipe/format.ts';
import type { Predictor } from '../workflows/predictor.ts';
import { addReadOptions, readCorpusPaths, readOptionsOf } from './corpus-files.ts';
import { startEngine } from './engine.ts';
import { loadModel, pretrainedChoice } from './model-source.ts';
import { describeScores } from './run-display.ts';
import { print, showProgress, table } from './terminal.ts';

const modelCommand = (name: string, example: string): Command =>
  addReadOptions(
    new Command(name)
      .argument('<files...>', 'files or folders, in any format that inspect reads')
      .requiredOption('--model <model>', 'a folder, a zip or a hub id')
      .addHelpText('after', `\nExample:\n  tagsmith ${name} --model my-model ${example}`),
  );

async function loadPredictor(model: string): Promise<Predictor> {
  const folder = await loadModel(pretrainedChoice(model));
  const engine = await startEngine();
  return (await import('../workflows/predictor.ts')).openPredictor(engine, folder);
}

export const predictCommand = (): Command =>
  modelCommand('predict', 'new.txt > entities.jsonl')
    .description('find entities, and print one JSON line a document')
    .action(async (files, { model }, command) => {
      const documents = await readCorpusPaths(files, { ...readOptionsOf(command), textOnly: true });
      const predictor = await loadPredictor(model);
      let done = 0;
      for await (const spans of predictor.predict(documents.map(({ text }) => text))) {
        const { id, text } = documents[done++];
        await print(JSON.stringify({ id, text, entities: toEntities(text, spans) }));
        if (done < documents.length) {
          showProgress(`${done}/${documents.length} documents`, done / documents.length);
        }
      }
    });

function scoreReport(scores: Scores): string {
  if (!scores.by_label) return describeScores(scores);
  const rows = Object.entries(scores.by_label).map(
    ([label, { precision, recall, f1, support }]) => [
      label,
      ...[precision, recall, f1].map(formatPercent),
      formatCount(support),
    ],
  );
  const byLabel = table([['Type', 'Precision', 'Recall', 'F1', 'Entities'], ...rows]);
  return `${byLabel}\n\nOverall: ${describeScores(scores)}`;
}

export const evaluateCommand = (): Command =>
  modelCommand('evaluate', 'test.bio --json')
    .description('score a model: entity precision, recall and F1, or perplexity after MLM')
    .option('--json', 'print JSON, with rates from 0 to 1')
    .action(async (files, { model, json }, command) => {
      const documents = await readCorpusPaths(files, readOptionsOf(command));
      const scores = await (await loadPredictor(model)).evaluate(documents);
      if (scores.support === 0) {
        throw new Error(
          'These files have no entities to score against. For unlabelled text, use predict.',
        );
      }
      await print(json ? JSON.stringify(scores) : scoreReport(scores));
    });
