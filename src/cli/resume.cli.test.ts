import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { directoryStore } from './directory-store.ts';
import { hasCheckpoint } from './output-folder.ts';
import { readJson, succeeds, tagsmith, trainArgs } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const args = (out) => trainArgs('ner', out, { 'max-steps': 30, 'batch-size': 4, 'save-steps': 5 });
const outcome = (out) => ({
  weights: readFileSync(join(out, 'model.safetensors'), 'base64'),
  losses: readJson(out, 'metrics.json').losses,
});

const unbroken = temporaryFolder();
beforeAll(() => succeeds([...args(unbroken), '--resume']));

test.each([
  ['SIGKILL', null],
  ['SIGINT', 130],
])('a run ended by %s resumes to the very same weights', async (signal, status) => {
  const out = temporaryFolder();
  const checkpoints = directoryStore(join(out, 'unfinished-run', 'checkpoint'));
  const run = tagsmith(args(out));
  await vi.waitUntil(() => hasCheckpoint(checkpoints), {
    timeout: 60_000,
    interval: 5,
  });
  run.child.kill(signal);
  expect((await run).status).toBe(status);
  expect(readdirSync(out)).toEqual(['unfinished-run']);

  expect((await tagsmith(args(out))).stderr).toMatch(/^error: .*Add --resume/);
  expect((await succeeds([...args(out), '--resume'])).stderr).toMatch(/Resuming after step \d+/);
  expect(outcome(out)).toEqual(outcome(unbroken));
  expect(readdirSync(out)).toEqual(readdirSync(unbroken));
});
