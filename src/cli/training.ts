import type { ReadOptions } from '../recipe/corpus.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { startEngine } from './engine.ts';
import { loadModel } from './model-source.ts';
import { openOutput } from './output-folder.ts';
import { shareable } from './recipe-file.ts';
import { showEvent } from './run-display.ts';
import { stageSplits } from './stage-splits.ts';
import { say } from './terminal.ts';

export interface TrainingOptions {
  out: string;
  resume?: boolean;
  reading: ReadOptions;
}

const INTERRUPTED = 130;
/** Under npm one Ctrl-C arrives twice. */
const ECHO_MS = 500;

/** The first Ctrl-C asks the run to stop; another ends the process. */
function stopSignal(): AbortSignal {
  const stop = new AbortController();
  let askedAt = 0;
  const ask = (): void => {
    if (!stop.signal.aborted) {
      askedAt = performance.now();
      say('Stopping and saving a checkpoint. Press Ctrl-C again to quit without it.');
      stop.abort();
    } else if (performance.now() - askedAt > ECHO_MS) process.exit(INTERRUPTED);
  };
  process.on('SIGINT', ask).on('SIGTERM', ask);
  return stop.signal;
}

export async function train(recipe: Recipe, options: TrainingOptions): Promise<void> {
  const { out, resume = false, reading } = options;
  const output = await openOutput(out, resume);
  // Quick checks come first: a folder opens at once, and a download can take minutes.
  const local = recipe.model.source === 'folder' && (await loadModel(recipe.model));
  const splits = await stageSplits(recipe.stages, recipe.seed, reading);
  const model =
    local || (recipe.model.source === 'scratch' ? 'scratch' : await loadModel(recipe.model));
  const engine = await startEngine();
  const { runRecipe } = await import('../workflows/run-recipe.ts');

  const inputs = { engine, model, splits, checkpoints: output.checkpoints, resume } as const;
  for await (const event of runRecipe(shareable(recipe), inputs, stopSignal())) {
    showEvent(event);
    if (event.type === 'stage-model') {
      await output.draft(event.folder, `stage-${event.stage + 1}-${event.metrics.objective}`);
    } else if (event.type === 'finished') {
      const draft = await output.draft(event.folder);
      if (event.stopped) {
        say(`Stopped. The best model so far is in ${draft}. Add --resume to carry on.`);
        process.exitCode = INTERRUPTED;
      } else {
        await output.publish();
        say(`The model is in ${out}.`);
      }
    }
  }
}
