import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parseRecipe } from '../recipe/recipe.ts';
import { largestGap, unpacked, VERSION_1 } from '../store/testing/version-1.ts';
import { directoryStore } from './directory-store.ts';
import { readJson, succeeds, tagsmith } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const recipe = readJson(VERSION_1, 'recipe.json');

function unfinishedRun() {
  const folder = temporaryFolder();
  for (const [path, bytes] of Object.entries(unpacked('command-line').files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes, 'base64');
  }
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify(recipe));
  const out = join(folder, 'out');
  return { folder, out, resume: ['run', join(folder, 'recipe.json'), '--out', out, '--resume'] };
}

test('a version 1 recipe opens whole, and a newer one is refused', () => {
  expect(parseRecipe(recipe)).toMatchObject({ ...recipe, version: expect.any(Number) });
  expect(() => parseRecipe({ ...recipe, version: 99, more: 1 })).toThrow('newer Tagsmith');
});

test('a run that version 1 left unfinished ends as it would have', async () => {
  const { folder, out, resume } = unfinishedRun();
  expect((await succeeds(resume)).stderr).toContain('Resuming after step 12');
  const [metrics, expected] = [
    readJson(out, 'metrics.json'),
    readJson(folder, 'uninterrupted-metrics.json'),
  ];
  expect(largestGap(metrics.losses, expected.losses)).toBeLessThan(1e-4);
  expect(metrics.earlier_stages[0].losses).toEqual(expected.earlier_stages[0].losses);
  expect(readdirSync(out)).toContain('stage-1-mlm');
});

test('a checkpoint of a newer version is refused and left untouched', async () => {
  const { out, resume } = unfinishedRun();
  const folder = join(out, 'unfinished-run', 'checkpoint');
  await directoryStore(folder).set('stage-1/progress', { version: 99 });
  const contents = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'hex'));
  const before = contents();
  expect(await tagsmith(resume)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('newer Tagsmith'),
  });
  expect(contents()).toEqual(before);
});
