import { describeProblem } from '../recipe/problem.ts';
import { deviceName } from '../recipe/wording.ts';
import type { Engine } from '../workflows/engine.ts';
import { cachePath } from './cache.ts';
import { nodeGpu } from './dawn.ts';
import { directoryStore } from './directory-store.ts';
import { say } from './terminal.ts';

/** The engine is imported here, and late, so that help and refusals come at once. */
export async function startEngine(): Promise<Engine> {
  const [gpu, { openEngine }] = await Promise.all([nodeGpu(), import('../workflows/engine.ts')]);
  const engine = await openEngine({ gpu, store: directoryStore(cachePath('tuning')) });
  say(`Running on ${deviceName(engine.device)}.`);
  if (engine.notice) say(describeProblem(engine.notice));
  return engine;
}
