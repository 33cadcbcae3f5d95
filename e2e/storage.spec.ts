import { expect, test } from '@playwright/test';
import { largestGap, unpacked } from '../src/store/testing/version-1.ts';
import { openStep, sampleLines, storedKeys } from './testing/page-actions.ts';
import { downloaded, downloadedZip, readStored, writeStored } from './testing/storage.ts';
import { outcome } from './testing/tiny-run.ts';

const { localStorage: choices, ...workspace } = unpacked('workspace');
const finished = Object.values(workspace.records).find(({ value }) => value.status === 'finished');
const action = (page, group, name) =>
  page.getByRole('region', { name: group }).getByRole('button', { name });

test.beforeEach(async ({ page }) => {
  await page.goto('./icon.svg');
  await writeStored(page, workspace);
  await page.evaluate((choices) => void Object.assign(localStorage, choices), choices);
});

test('a version 1 workspace opens whole, and its run ends as it would have', async ({ page }) => {
  await page.goto('./');
  await expect(page.getByRole('radio', { name: 'news.jsonl' })).toBeChecked();
  await openStep(page, 'Train');
  await expect(page.getByText('Train on news.jsonl, starting from acme/tiny')).toBeVisible();
  await expect(page.getByText('5 changed')).toBeVisible();
  await openStep(page, 'Try');
  await expect(page.getByRole('region', { name: 'Find entities' })).toContainText('No entities');
  expect(await readStored(page)).toEqual(workspace);

  await page.getByRole('button', { name: 'Resume the run' }).click();
  const [losses] = (await outcome(page)).losses;
  expect(largestGap(losses, finished.value.stages[0].losses)).toBeLessThan(1e-4);
});

test('the storage screen downloads and deletes, and says what depends on what', async ({
  page,
}) => {
  await writeStored(page, { records: { 'notes/1': { version: 1, value: 'x' } }, files: {} });
  await page.goto('./#/storage');
  const corpus = String(await downloaded(action(page, 'Corpora', 'Download')))
    .trim()
    .split('\n');
  const texts = (lines) => lines.map((line) => JSON.parse(line).text);
  expect(texts(corpus)).toEqual(texts(sampleLines('english').slice(0, 30)));
  for (const button of [
    action(page, 'Checkpoints', 'Download'),
    action(page, 'Models', 'Download acme/tiny'),
  ])
    expect(Object.keys(await downloadedZip(button))).toContain('model.safetensors');

  const questions = [];
  page.on('dialog', (question) => (questions.push(question.message()), question.accept()));
  await action(page, 'Models', 'Delete acme/tiny').click();
  await expect(page.getByRole('alert')).toContainText('needs this model');
  await action(page, 'Corpora', 'Delete').click();
  expect(questions.at(-1)).toContain('Needed to resume "news.jsonl, from acme/tiny"');

  const rows = page.getByRole('main').getByRole('listitem');
  await expect(rows).toHaveCount(6);
  // Each run takes its model or its checkpoint with it.
  for (const [group, left] of [
    ['Runs', 4],
    ['Runs', 2],
    ['Models', 1],
    ['Other', 0],
  ]) {
    await action(page, group, 'Delete').first().click();
    await expect(rows).toHaveCount(left);
  }
  await expect(page.getByText('Nothing is stored yet')).toBeVisible();
  expect(await storedKeys(page)).toEqual([]);
});

test('data of a newer version is refused and left untouched', async ({ page }) => {
  const newer = Object.keys(workspace.records).map((key) => [key, { version: 99, shape: 'new' }]);
  const stored = { ...workspace, records: Object.fromEntries(newer) };
  await writeStored(page, stored);
  await page.goto('./');
  for (const step of ['Data', 'Model', 'Train']) {
    await openStep(page, step);
    await expect(page.getByRole('alert')).toContainText('newer Tagsmith (format 99)');
  }
  await openStep(page, 'Storage');
  await expect(page.getByRole('button', { name: 'Delete', disabled: true })).toHaveCount(6);
  expect(await readStored(page)).toEqual(stored);
});
