// The two commands that make a recipe: from flags, or from a file.
import { parse } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { ProblemError, refuse } from '../recipe/problem.ts';
import { parseRecipe, type Recipe, type Setting } from '../recipe/recipe.ts';
import { addReadOptions, readOptionsOf } from './corpus-files.ts';
import { examples } from './help.ts';
import { addMaskingOptions, maskingOf } from './masking-options.ts';
import { modelChoice } from './model-source.ts';
import { recipeFromFile } from './recipe-file.ts';
import { train } from './training.ts';

const SETTINGS: Record<Setting | 'seed', string> = {
  epochs: 'passes over the training data',
  maxSteps: 'steps to train for, whatever the epochs',
  minutes: 'time to train for, whatever the epochs',
  batchSize: 'windows in a step',
  learningRate: 'the peak rate',
  layerDecay: 'each layer learns at this fraction of the rate of the one above',
  headRate: 'the head learns this many times as fast',
  warmupRatio: 'share of the steps in which the rate rises',
  weightDecay: "AdamW's decay, except on biases and norms",
  maxGradientNorm: 'larger gradients are scaled down to this',
  maxLength: 'tokens in a window; a longer document becomes several',
  frozenLayers: 'lower layers, and the embeddings, to leave as they are',
  saveSteps: 'steps between checkpoints, which otherwise go by the clock',
  seed: 'decides the split, shuffling, masks, dropout and new weights',
};

const TRAIN_HELP = `
Data given only as --train is split 6:2:2. Epochs and rates that you leave out suit the model.
${examples(
  'train ner --model hfl/rbt3 --train labelled.jsonl --out my-model',
  'train mlm --model hfl/rbt3 --train plain-text.txt --minutes 30 --out adapted',
  'train ner --model adapted --train train.bio --dev dev.bio --test test.bio --out my-model',
)}`;

const RESUME = new Option('--resume', 'continue from the checkpoint in the --out folder, if any');

const flagOf = (setting: string): string =>
  `--${setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

function settingOptions(): Option[] {
  const plainest = {
    model: { source: 'scratch' },
    stages: [{ objective: 'ner', data: { train: [] } }],
  };
  const { seed, stages } = parseRecipe(plainest);
  const defaults: Record<string, unknown> = { ...stages[0], seed };
  return Object.entries(SETTINGS).map(([setting, help]) =>
    new Option(`${flagOf(setting)} <number>`, help)
      .argParser(Number)
      .default(defaults[setting])
      .helpGroup('Settings:'),
  );
}

async function recipeFromFlags(objective: string, command: Command): Promise<Recipe> {
  const { generator, ...masking } = await maskingOf(objective, command);
  const { model, train, dev, test, ...flags } = command.opts();
  const { seed, ...settings } = Object.fromEntries(
    Object.keys(SETTINGS).map((name) => [name, flags[name]]),
  );
  try {
    return parseRecipe({
      model: modelChoice(model),
      stages: [{ objective, data: { train, dev, test }, ...settings, ...masking }],
      generator,
      seed,
    });
  } catch (error) {
    if (!(error instanceof ProblemError) || error.problem.code !== 'bad-recipe') throw error;
    refuse({ ...error.problem, setting: flagOf(error.problem.setting.split('.').at(-1)!) });
  }
}

export function trainCommand(): Command {
  const command = new Command('train')
    .description('adapt a model to your text (mlm), or teach it your entities (ner)')
    .addArgument(new Argument('<objective>').choices(['ner', 'mlm']))
    .requiredOption('--model <model>', 'a hub id, a folder, a zip, or "scratch" for a tiny new one')
    .requiredOption('--train <files...>', 'training data')
    .option('--dev <files...>', 'data that chooses the best epoch')
    .option('--test <files...>', 'data that is scored once, at the end')
    .requiredOption('--out <folder>', 'where the Transformers model folder goes')
    .addOption(RESUME)
    .addHelpText('after', TRAIN_HELP);
  for (const option of settingOptions()) command.addOption(option);
  return addReadOptions(addMaskingOptions(command)).action(async (objective, { out, resume }) =>
    train(await recipeFromFlags(objective, command), {
      out,
      resume,
      reading: readOptionsOf(command),
    }),
  );
}

export function runCommand(): Command {
  const command = new Command('run')
    .description('run a whole recipe, as saved from the page or found in a trained model')
    .argument('<recipe>', 'a JSON file')
    .option('--out <folder>', 'where the model goes (default: the recipe\'s name with "-model")')
    .addOption(RESUME)
    .addHelpText('after', examples('run recipe.json --out my-model'));
  return addReadOptions(command).action((file, { out = `${parse(file).name}-model`, resume }) =>
    train(recipeFromFile(file), { out, resume, reading: readOptionsOf(command) }),
  );
}
