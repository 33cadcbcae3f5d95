import { randomBytes } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import {
  addCorpus,
  addModelFolder,
  drop,
  openStep,
  sampleLines,
  storedKeys,
  TINY_MODEL,
} from './testing/page-actions.ts';
import { askForModel, expectModel, serve, tinyModel } from './testing/servers.ts';

const QUOTA_BYTES = 2e6;
let storedBefore;

test.beforeEach(async ({ page, context, baseURL }) => {
  // Chromium heeds a quota only if it is set before the first write.
  const quota = { origin: new URL(baseURL).origin, quotaSize: QUOTA_BYTES };
  await (await context.newCDPSession(page)).send('Storage.overrideQuotaForOrigin', quota);
  await page.goto('./');
  await addCorpus(page, 'news.jsonl', sampleLines('english').slice(0, 30));
  await openStep(page, 'Model');
  await addModelFolder(page, TINY_MODEL);
  await expect(page.getByText('Start from bert-mlm')).toBeVisible();
  storedBefore = await storedKeys(page);
});

test.afterEach(async ({ page }) => {
  await page.goto('./#/train');
  await page.reload();
  await expect(page.getByText('Train on news.jsonl, starting from bert-mlm')).toBeVisible();
  expect(await storedKeys(page)).toEqual(expect.arrayContaining(storedBefore));
});

test('an unreadable corpus', async ({ page }) => {
  await openStep(page, 'Data');
  await drop(
    page,
    'Drop a corpus',
    'scan.pdf',
    Buffer.from('%PDF-1.7\n\0\x01\x02\0\xff', 'latin1'),
  );
  await expect(page.getByRole('alert')).toContainText(/scan\.pdf: This is not .* Save it as/);
});

test('a folder without weights', async ({ page }, { outputDir }) => {
  cpSync(TINY_MODEL, outputDir, { recursive: true, filter: (path) => !/safetensors$/.test(path) });
  await addModelFolder(page, outputDir);
  await expect(page.getByRole('alert')).toContainText('no weights. Add model.safetensors');
});

test('a full disk', async ({ page }, { outputDir }) => {
  cpSync(TINY_MODEL, outputDir, { recursive: true });
  writeFileSync(join(outputDir, 'notes.txt'), randomBytes(2 * QUOTA_BYTES));
  await addModelFolder(page, outputDir);
  await expect(page.getByRole('alert')).toContainText(/no room left.*Free some disk space/);
  expect(await storedKeys(page)).toEqual(storedBefore);
});

test('a failed download, which works when tried again', async ({ page }) => {
  let failing = true;
  const hub = await serve((request, response) =>
    failing && request.url.endsWith('.safetensors')
      ? response.writeHead(503).end()
      : tinyModel(request, response),
  );
  try {
    await askForModel(page, hub.origin);
    await expect(page.getByRole('alert')).toContainText(/Could not download .*503.*Try again/);

    failing = false;
    await page.getByLabel('Model id').press('Enter');
    await expectModel(page);
  } finally {
    hub.close();
  }
  await openStep(page, 'Train');
  await expect(page.getByText(/About \d.* of memory/)).toBeVisible();

  await openStep(page, 'Model');
  const rows = page.getByRole('listitem');
  page.once('dialog', (question) => question.accept());
  await rows.filter({ hasText: 'acme/tiny' }).getByRole('button', { name: 'Delete' }).click();
  await expect(rows).toHaveCount(1);
  await rows.getByRole('button', { name: 'Choose' }).click();
});

test('a setting that is not valid', async ({ page }) => {
  await openStep(page, 'Train');
  await page.getByText('Advanced settings').click();
  await page.getByLabel('Batch size').fill('0');
  await expect(page.getByRole('alert')).toContainText('Batch size is not valid');
  await expect(page.getByRole('button', { name: 'Start training' })).toBeDisabled();
});
