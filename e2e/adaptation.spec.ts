import { expect, test } from '@playwright/test';
import { parseRecipe } from '../src/recipe/recipe.ts';
import {
  addCorpus,
  chooseScratch,
  expectStatus,
  sampleLines,
  startRun,
  storedKeys,
} from './testing/page-actions.ts';
import { downloaded } from './testing/storage.ts';

const savedBy = async (page, name) => String(await downloaded(page.getByRole('button', { name })));

test('DAPT + TAPT + NER, then a comparison that reuses it and outlives a reload', async ({
  page,
}) => {
  const lines = sampleLines('english');
  // The domain corpus has every labelled sentence too, and so the dev and test ones.
  const domain = lines.slice(0, 100).map((line) => JSON.parse(line).text.toUpperCase());
  await page.goto('./');
  await addCorpus(page, 'domain.txt', domain);
  await addCorpus(page, 'news.jsonl', lines.slice(0, 50));
  await chooseScratch(page);
  await page.getByRole('radio', { name: 'Adapt, then find entities' }).check();
  await page.getByText('Which text is worth adapting on?').click();
  await expect(page.getByRole('row', { name: '2. domain.txt' }).getByRole('cell')).toHaveText([
    /^[5-9]\d%$/,
    '100%',
  ]);

  await page.getByLabel('How to adapt').selectOption('nearest');
  await expect(page.getByText(/Picked \d+ of \d+ distinct texts/)).toContainText('For “');
  await page.getByLabel('How to adapt').selectOption('dapt-tapt');
  const { stages } = parseRecipe(JSON.parse(await savedBy(page, 'Save recipe')));
  expect(stages.map(({ data }) => data.train[0])).toEqual([
    'domain.txt',
    'news.jsonl',
    'news.jsonl',
  ]);
  await startRun(page, { MLM: { Steps: 2, 'Batch size': 4 }, NER: { Steps: 5, 'Batch size': 4 } });
  await expectStatus(page, 'Finished');
  await expect(page.getByRole('region', { name: 'Adaptation (MLM)' })).toHaveCount(2);
  await expect(page.getByText('MLM leaves out 20 texts')).toBeVisible();

  await page.getByRole('link', { name: 'Compare' }).click();
  for (const name of [/^Task text/, /^Domain text/])
    await page.getByRole('checkbox', { name }).uncheck();
  await page.getByRole('checkbox', { name: 'DAPT + TAPT' }).check();
  await page.getByLabel('Seeds').selectOption('2');
  await page.getByRole('button', { name: 'Start the comparison' }).click();
  // Looked for on every frame, so that the reload comes before the other trials end.
  await page.waitForFunction(() => document.querySelector('tbody tr'));
  page.once('dialog', (warning) => warning.accept());
  await page.reload();
  await page.getByRole('button', { name: 'Resume the comparison' }).click();
  await expectStatus(page, '4 of 4 runs');
  await expect(page.getByRole('row', { name: 'DAPT + TAPT' })).toContainText(
    /±.*No clear difference/,
  );
  await expect(page.getByRole('img', { name: 'Mean dev F1' }).locator('canvas')).toBeVisible();
  expect(await savedBy(page, 'Download CSV')).toMatch(/DAPT \+ TAPT.*,2,.*,unclear,/);

  // The first run's three models, and an entity model for each trial.
  const models = async () => (await storedKeys(page)).filter((key) => /^models\/[^#]*$/.test(key));
  expect(await models()).toHaveLength(3 + 4);
  await page.getByRole('link', { name: 'New comparison' }).click();
  page.once('dialog', (question) => question.accept());
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect.poll(models).toHaveLength(3);
});
