import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readJson, succeeds, tagsmith, TINY } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const folder = temporaryFolder();
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const model = { source: 'folder', path: resolve('e2e/reference/fixtures/bert-mlm') };
const stage = (objective, more) => ({ objective, data: { train: [TINY] }, maxSteps: 2, ...more });
const recipe = (name, stages, more) =>
  file(`${name}.json`, JSON.stringify({ model, stages, ...more }));

test('select writes the nearest lines, and never over its input', async () => {
  const task = file('task.txt', '基金净值下跌\n');
  const domain = file('domain.txt', '球队赢得比赛\r\n基金净值上涨\r\n\r\n基金净值上涨\r\n');
  const args = ['select', '--task', task, '--domain', domain, '--k', 2, '--out'];
  await succeeds([...args, join(folder, 'picked.txt')]);
  expect(readFileSync(join(folder, 'picked.txt'), 'utf8')).toBe('基金净值上涨\n');
  expect(await tagsmith([...args, domain])).toMatchObject({ status: 1 });

  const { stdout, stderr } = await succeeds([
    'advise',
    task,
    domain,
    '--model',
    model.path,
    '--json',
  ]);
  const { overlap, losses } = JSON.parse(stdout);
  expect(overlap[0][0]).toBe(1);
  expect(overlap[0][1]).toBeLessThan(1);
  expect(losses).toBeUndefined();
  expect(stderr).toContain('no trained MLM head');
});

test('compare shares the adaptation between seeds and with run, and repeats no trial', async () => {
  const recipes = [recipe('plain', [stage('ner')]), recipe('tapt', [stage('mlm'), stage('ner')])];
  const args = ['compare', recipes, '--seeds', 2, '--out', join(folder, 'comparison')];
  const first = await succeeds([...args, '--json']);
  expect(first.stderr.match(/is reused/g)).toHaveLength(1);
  const { rows } = JSON.parse(first.stdout);
  expect(rows).toMatchObject([
    { name: 'plain' },
    { name: 'tapt', difference: { verdict: 'unclear' } },
  ]);

  const again = await succeeds(args);
  expect(again.stderr.match(/already done/g)).toHaveLength(4);
  expect(again.stdout).toContain('No clear difference');

  const out = join(folder, 'model');
  const run = await succeeds(['run', recipes[1], '--out', out, '--encoding', 'UTF-8']);
  expect(run.stderr).toContain('Stage 1 is reused');
  expect(readJson(out, 'metrics.json').test.f1).toBeCloseTo(rows[1].f1.seeds[0], 9);
  expect(readJson(out, 'recipe.json').stages[1].data.reading).toEqual({ encoding: 'UTF-8' });
});

test('recipes on other splits are not compared', async () => {
  const recipes = [1, 2].map((seed) => recipe(`seed-${seed}`, [stage('ner')], { seed }));
  const { status, stderr } = await tagsmith(['compare', recipes, '--out', join(folder, 'refused')]);
  expect(status).toBe(1);
  expect(stderr).toContain('seed-2 is tested on other documents than seed-1');
});
