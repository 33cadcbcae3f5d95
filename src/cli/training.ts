import { setImmediate } from 'node:timers/promises';
import type { ReadOptions } from '../recipe/corpus.ts';
import type { RunEvent } from '../recipe/events.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { RunInputs } from '../workflows/run-recipe.ts';
import { checkStages } from '../workflows/run-splits.ts';
import { cachePath } from './cache.ts';
import { directoryStore } from './directory-store.ts';
import { startEngine } from './engine.ts';
import { loadModel } from './model-source.ts';
import { openOutput, type OutputFolder } from './output-folder.ts';
import { shareable, withReading } from './recipe-file.ts';
import { showEvent } from './run-display.ts';
import { stageCache } from './stage-cache.ts';
import { stageSplits } from './stage-splits.ts';
import { say } from './terminal.ts';

export interface TrainingOptions {
  out: string;
  resume?: boolean;
  reading: ReadOptions;
}

export const INTERRUPTED = 130;
/** Under npm one Ctrl-C arrives twice. */
const ECHO_MS = 500;

/** The first Ctrl-C asks the run to stop; another ends the process. */
export function stopSignal(): AbortSignal {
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

export type RecipeInputs = Pick<RunInputs, 'model' | 'splits' | 'loadModel'>;

/** Quick checks come first: a folder opens at once, and a download can take minutes. */
export async function recipeInputs(recipe: Recipe): Promise<RecipeInputs> {
  const choice = recipe.model;
  const local = choice.source === 'folder' && (await loadModel(choice));
  const splits = await stageSplits(recipe);
  checkStages(recipe, splits);
  const model = local || (choice.source === 'scratch' ? 'scratch' : await loadModel(choice));
  return { model, splits, loadModel };
}

/** Runs a recipe on the terminal, reusing and adding to the cached stages. */
export async function* shownRun(
  recipe: Recipe,
  inputs: Omit<RunInputs, 'findStage'>,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  const { runRecipe } = await import('../workflows/run-recipe.ts');
  const cache = stageCache(directoryStore(cachePath('stages')));
  for await (const event of runRecipe(
    shareable(recipe),
    { ...inputs, findStage: cache.find },
    signal,
  )) {
    showEvent(event);
    // Tokenizing never waits, so Ctrl-C needs a turn of the event loop.
    if (event.type === 'activity') await setImmediate();
    if (event.type === 'stage-model' && !event.reused) await cache.keep(event.key, event.folder);
    yield event;
  }
}

async function trainInto(
  output: OutputFolder,
  recipe: Recipe,
  { out, resume = false }: TrainingOptions,
): Promise<void> {
  const given = await recipeInputs(recipe);
  const inputs = { ...given, engine: await startEngine(), checkpoints: output.checkpoints, resume };
  for await (const event of shownRun(recipe, inputs, stopSignal())) {
    if (event.type === 'stage-model') {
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
    await trainInto(output, withReading(recipe, options.reading), options);
  } catch (error) {
    await output.tidy();
    if ((error as Error).name !== 'AbortError') throw error;
    say('Stopped before the next step.');
    process.exitCode = INTERRUPTED;
  }
}
