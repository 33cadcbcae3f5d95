import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readRecord } from '../store/records.ts';
import { killRepeatedly, KILLS, SAVE_STEPS, STEPS } from '../store/testing/kills.ts';
import { directoryStore } from './directory-store.ts';
import { hasCheckpoint } from './output-folder.ts';
import { readJson, succeeds, tagsmith, trainArgs } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const settings = { 'max-steps': STEPS, 'batch-size': 4, 'save-steps': SAVE_STEPS };
const args = (objective, out) => trainArgs(objective, out, settings);
const checkpointsOf = (out) => directoryStore(join(out, 'unfinished-run', 'checkpoint'));

async function finish(objective, out) {
  const { stderr } = await succeeds([...args(objective, out), '--resume']);
  return {
    resumed: /Resuming after step \d+/.test(stderr),
    files: readdirSync(out),
    weights: readFileSync(join(out, 'model.safetensors'), 'base64'),
    losses: readJson(out, 'metrics.json').losses,
  };
}

const unbroken = {};
async function expectSameResult(objective, out) {
  unbroken[objective] ??= await finish(objective, temporaryFolder());
  expect(await finish(objective, out)).toEqual({ ...unbroken[objective], resumed: true });
}

test.each(['mlm', 'ner'])(
  '%s ended by SIGKILL resumes to the very same weights',
  { timeout: 120_000 * KILLS },
  async (objective) => {
    const out = temporaryFolder();
    const store = checkpointsOf(out);
    let run;
    await killRepeatedly(`command line, ${objective}`, {
      start: async () => void (run = tagsmith([...args(objective, out), '--resume'])),
      async kill() {
        run.child.kill('SIGKILL');
        expect((await run).status).toBe(null);
      },
      checkpoint: async () => ({
        pointer: await readRecord(store, 'stage-0/progress'),
        keys: await store.keys('stage-0/progress#'),
      }),
    });
    await expectSameResult(objective, out);
  },
);

test('Ctrl-C saves a checkpoint, which only --resume may touch', async () => {
  const out = temporaryFolder();
  const run = tagsmith(args('ner', out));
  await vi.waitUntil(() => hasCheckpoint(checkpointsOf(out)), { timeout: 60_000, interval: 5 });
  run.child.kill('SIGINT');
  expect((await run).status).toBe(130);
  expect(readdirSync(out)).toEqual(['unfinished-run']);

  expect((await tagsmith(args('ner', out))).stderr).toMatch(/^error: .*Add --resume/);
  await expectSameResult('ner', out);
});
