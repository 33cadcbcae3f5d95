import { Command } from 'commander';
import { ADVICE_READING } from '../recipe/adaptation.ts';
import { formatPercent } from '../recipe/format.ts';
import { problemMessage } from '../recipe/problem.ts';
import { addReadOptions, readOptionsOf } from './corpus-files.ts';
import { startEngine } from './engine.ts';
import { examples } from './help.ts';
import { MODEL_OPTION } from './model-command.ts';
import { loadModel, pretrainedChoice } from './model-source.ts';
import { readTexts } from './select.ts';
import { print, say, table } from './terminal.ts';

export const adviseCommand = (): Command =>
  addReadOptions(
    new Command('advise')
      .description("before adapting: how much corpora overlap, and a model's MLM loss on each")
      .argument('<corpora...>', 'a file or folder each')
      .option(...MODEL_OPTION)
      .option('--json', 'print JSON, with overlaps from 0 to 1')
      .addHelpText('after', examples('advise train.jsonl news.txt --model hfl/rbt3')),
  ).action(async (corpora: string[], { model, json }, command) => {
    const { advise } = await import('../workflows/advice.ts');
    const { overlap, losses } = await advise(
      corpora.map((path) => () => readTexts([path], readOptionsOf(command))),
      model && { folder: await loadModel(pretrainedChoice(model)), engine: await startEngine() },
    );
    if (model && !losses) say(problemMessage({ code: 'no-loss-without-head' }));
    if (json) return print(JSON.stringify({ corpora, overlap, losses }));
    const header = ['Terms shared with', ...corpora.map((_, index) => `${index + 1}`)];
    const rows = corpora.map((path, index) => [
      `${index + 1} ${path}`,
      ...overlap[index].map(formatPercent),
      losses?.[index]?.toFixed(2) ?? '',
    ]);
    await print(table([[...header, losses ? 'MLM loss' : ''], ...rows]));
    say(ADVICE_READING);
  });
