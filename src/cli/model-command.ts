// What the commands that apply a trained model have in common.
import { Command } from 'commander';
import type { Predictor } from '../workflows/predictor.ts';
import { addReadOptions } from './corpus-files.ts';
import { startEngine } from './engine.ts';
import { examples } from './help.ts';
import { loadModel, pretrainedChoice } from './model-source.ts';
import { showProgress } from './terminal.ts';

export const MODEL_OPTION = ['--model <model>', 'a folder, a zip or a hub id'] as const;

export const modelCommand = (name: string, example: string): Command =>
  addReadOptions(
    new Command(name)
      .argument('<files...>', 'files or folders, in any format that inspect reads')
      .addHelpText('after', examples(`${name} --model my-model ${example}`)),
  );

export async function loadPredictor(model: string): Promise<Predictor> {
  const folder = await loadModel(pretrainedChoice(model));
  const engine = await startEngine();
  return (await import('../workflows/predictor.ts')).openPredictor(engine, folder);
}

export function showDocumentsDone(done: number, total: number): void {
  if (done < total) showProgress(`${done}/${total} documents`, done / total);
}
