import { setImmediate } from 'node:timers/promises';
import type { ReadOptions } from '../recipe/corpus.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { guardSplits } from '../workflows/run-splits.ts';
import { startEngine } from './engine.ts';
import { loadModel } from './model-source.ts';
import { openOutput, type OutputFolder } from './output-folder.ts';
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

async function trainInto(
  output: OutputFolder,
  recipe: Recipe,
  { out, resume = false, reading }: TrainingOptions,
): Promise<void> {
  const choice = recipe.model;
  // Quick checks come first: a folder opens at once, and a download can take minutes.
  const local = choice.source === 'folder' && (await loadModel(choice));
  const splits = await stageSplits(recipe.stages, recipe.seed, reading);
  guardSplits(recipe, splits);
  const model = local || (choice.source === 'scratch' ? 'scratch' : await loadModel(choice));
  const engine = await startEngine();
  const { runRecipe } = await import('../workflows/run-recipe.ts');

  const inputs = { engine, model, splits, checkpoints: output.checkpoints, resume } as const;
  for await (const event of runRecipe(shareable(recipe), inputs, stopSignal())) {
    showEvent(event);
    // Tokenizing never waits, so Ctrl-C needs a turn of the event loop.
    if (event.type === 'activity') await setImmediate();
    else if (event.type === 'stage-model') {
      await output.draft(event.folder, `stage-${event.stage + 1}-${event.metrics.objective}`);
    } else if (event.type === 'finished') {
      const draft = await output.draft(event.folder);
      if (event.stopped) {
        say(`Stopped. The best model so far is in ${draft}. Add --resume to carry on.`);
      } else {
        await output.publish();
        say(`The model is in ${out}.`);
      }
      process.exitCode = event.stopped ? INTERRUPTED : 0;
    }
  }
}

export async function train(recipe: Recipe, options: TrainingOptions): Promise<void> {
  const output = await openOutput(options.out, options.resume ?? false);
  try {
    await trainInto(output, recipe, options);
  } catch (error) {
    await output.tidy();
    if ((error as Error).name !== 'AbortError') throw error;
    say('Stopped before the next step.');
    process.exitCode = INTERRUPTED;
  }
}
