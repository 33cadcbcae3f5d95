import { existsSync, readdirSync, statSync } from 'node:fs';
import { Command, Option } from 'commander';
import type { ModelFolder } from '../recipe/events.ts';
import { EXPORT_FORMATS } from '../recipe/model-export.ts';
import { addReadOptions, readOptionsOf } from './corpus-files.ts';
import { examples } from './help.ts';
import { MODEL_OPTION } from './model-command.ts';
import { loadModel, pretrainedChoice } from './model-source.ts';
import { writeFolder } from './output-folder.ts';
import { recipeFromFile, shareable, withReading } from './recipe-file.ts';
import { stageSplits } from './stage-splits.ts';
import { say } from './terminal.ts';

const OUT = new Option('--out <folder>', 'a new or empty folder').makeOptionMandatory();

const CLUSTER_EXAMPLE = 'export cluster recipe.json --out for-cluster';
const formatExample = (format: string): string =>
  `export ${format} --model my-model --out my-model-${format}`;

async function save(out: string, make: () => Promise<ModelFolder>): Promise<void> {
  if (existsSync(out) && (statSync(out).isFile() || readdirSync(out).length > 0)) {
    throw new Error(`${out} is not an empty folder. Choose another --out folder.`);
  }
  await writeFolder(out, await make());
  say(`Wrote ${out}.`);
}

const formatCommand = (format: (typeof EXPORT_FORMATS)[number]): Command =>
  new Command(format)
    .description(
      format === 'onnx' ? 'ONNX in f32 and int8, for transformers.js' : `${format} safetensors`,
    )
    .requiredOption(...MODEL_OPTION)
    .addOption(OUT)
    .addHelpText('after', examples(formatExample(format)))
    .action(({ model, out }) =>
      save(out, async () => {
        const { exportModel } = await import('../workflows/export.ts');
        return exportModel(await loadModel(pretrainedChoice(model)), format);
      }),
    );

const clusterCommand = (): Command =>
  addReadOptions(new Command('cluster'))
    .description(
      "a recipe's data, weights and settings, with a script for Transformers and Accelerate",
    )
    .argument('<recipe>', 'a JSON file')
    .option('--model <model>', "the model to start from (default: the recipe's)")
    .addOption(OUT)
    .addHelpText('after', examples(CLUSTER_EXAMPLE))
    .action((file, { model, out }, command) =>
      save(out, async () => {
        const recipe = recipeFromFile(file);
        const start = model ? pretrainedChoice(model) : recipe.model;
        if (start.source === 'scratch')
          throw new Error('The recipe names no weights. Add --model.');
        const splits = await stageSplits(withReading(recipe, readOptionsOf(command)));
        const { exportForCluster } = await import('../workflows/export-cluster.ts');
        return exportForCluster(await loadModel(start), shareable(recipe), splits);
      }),
    );

export function exportCommand(): Command {
  const command = new Command('export')
    .description('convert a model for deployment, or prepare a recipe for a cluster')
    .addHelpText('after', examples(formatExample('onnx'), CLUSTER_EXAMPLE));
  for (const format of EXPORT_FORMATS) command.addCommand(formatCommand(format));
  return command.addCommand(clusterCommand());
}
