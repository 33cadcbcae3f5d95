// Kills a stage again and again, at random moments, whichever process trains it.
import { setTimeout as sleep } from 'node:timers/promises';
import { hash, randomStream } from '../../recipe/random.ts';

export const KILLS = Number(process.env.KILLS ?? 1);
export const SAVE_STEPS = 4;
/** Enough that no stage can end before its last kill. */
export const STEPS = SAVE_STEPS * (3 * KILLS + 2);

interface Victim {
  /** Starts the run, or resumes it. */
  start(): Promise<unknown>;
  kill(): Promise<unknown>;
  /** The stage's checkpoint: its pointer, and the keys of all the files under it. */
  checkpoint(): Promise<{ pointer?: { generation; value }; keys: string[] }>;
}

export async function killRepeatedly(name: string, victim: Victim) {
  const random = randomStream(hash(name));
  const savedStep = async () => (await victim.checkpoint()).pointer?.value.losses.length ?? 0;
  async function nextSave() {
    const before = await savedStep();
    while ((await savedStep()) === before) await sleep(5);
    return performance.now();
  }

  const landed = { 'while starting': 0, 'between saves': 0, 'during a save': 0 };
  let [startMs, cycleMs] = [0, 0];
  for (let kill = 0; kill < KILLS; kill++) {
    await victim.start();
    const started = performance.now();
    const early = kill % 5 === 4;
    if (!early) startMs = (await nextSave()) - started;
    cycleMs ||= (await nextSave()) - started - startMs;
    await sleep(random() * (early ? startMs / 2 : cycleMs));
    await victim.kill();

    const { pointer, keys } = await victim.checkpoint();
    const saving = keys.some((key) => !key.includes(`#${pointer.generation}-`));
    landed[early ? 'while starting' : saving ? 'during a save' : 'between saves']++;
  }
  console.log(`${name}: ${JSON.stringify(landed)}`);
}
