import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from '@playwright/test';

const fixture = (name) => `src/corpus/fixtures/cases/${name}`;
const add = (page, files) => page.locator('input[type=file]').first().setInputFiles(files);
const region = (page, name) => page.getByRole('region', { name, exact: true });
const marks = (page) => region(page, 'Documents').locator('mark');

async function download(page, name) {
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name }).click();
  return readFileSync(await (await saved).path(), 'utf8');
}

test.beforeEach(({ page }) => page.goto('./'));

test('every row of a table is accounted for, and its columns can be changed', async ({ page }) => {
  await add(page, fixture('seed-titles-bad-rows.csv'));
  await expect(region(page, 'What was read')).toContainText('2 of 5 rows');
  await expect(marks(page)).toHaveText(['澜星科技', '禾川物流']);
  expect(await download(page, 'Download the list')).toMatch(/,5,Row m004 .* cross each other/);

  await page.reload();
  await page.getByLabel('Use of column y').selectOption('Not used');
  await page.getByRole('button', { name: 'Use these columns' }).click();
  await expect(region(page, 'What was read')).toContainText('4 of 5 rows');
  await expect(marks(page)).toHaveCount(0);
});

test('numbered labels ask for their names', async ({ page }) => {
  await add(page, fixture('hf-integer-tags.jsonl'));
  await expect(page.getByRole('alert')).toContainText('without names');
  await page
    .getByRole('textbox', { name: 'Label names' })
    .fill('O, B-PER, I-PER, B-ORG, I-ORG, B-LOC, I-LOC');
  await page.getByRole('button', { name: 'Read again' }).click();
  await expect(marks(page)).toHaveText(['Tarnwick Mills', 'Marlow Quay']);
});

test('a corpus is checked, searched, retyped and exported', async ({ page }) => {
  await add(page, fixture('tiny-learnable.jsonl'));
  await expect(region(page, 'Health')).toContainText('with the scratch tokenizer');
  await page.getByRole('searchbox').fill('建厂');
  await expect(region(page, 'Documents')).toContainText('1 to 6 of 6');

  await page.getByText('Rename, merge or drop types').click();
  await page.getByLabel('New name of ORG').fill('FIRM');
  await page.getByRole('checkbox', { name: 'LOC' }).uncheck();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(marks(page).first()).toHaveAttribute('data-label', 'FIRM');
  await page.getByLabel('Export format').selectOption('doccano');
  const [first] = (await download(page, 'Export all')).split('\n');
  expect(JSON.parse(first)).toEqual({ text: '澜星科技在临江市建厂', label: [[0, 4, 'FIRM']] });
});

test('xlsx and Parquet load in the page', async ({ page }) => {
  await add(
    page,
    ['xlsx', 'parquet'].map((kind) => fixture(`../seed-titles.${kind}`)),
  );
  await expect(region(page, 'Your corpora')).toContainText('10 documents, 18 entities');
});

test('markup in a text stays text, and an import can be cancelled', async ({ page }) => {
  const text = '<img src=x onerror=alert(1)>';
  await add(page, { name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await expect(region(page, 'Documents')).toContainText(text);

  await page
    .locator('input[type=file]')
    .first()
    .evaluate((input) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(Array(100).fill('A long file.\n'.repeat(50_000)), 'long.txt'));
      input.files = transfer.files;
      input.dispatchEvent(new Event('change', { bubbles: true }));
    });
  await region(page, 'Add a corpus').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await page.reload();
  await expect(region(page, 'Your corpora').getByRole('radio')).toHaveCount(1);
});

test('a table arrives from a URL, and its password is not stored', async ({ page }) => {
  const server = createServer((_, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.end(readFileSync(fixture('seed-titles.jsonl')));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  await page.getByText('Import from a URL').click();
  await page
    .getByLabel('Address')
    .first()
    .fill(`http://127.0.0.1:${server.address().port}/?password=hush`);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(region(page, 'Your corpora'))
    .toContainText('5 documents')
    .finally(() => server.close());

  const stored = await page.evaluate(async () => {
    const result = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open('tagsmith'));
    const values = await result(database.transaction('records').objectStore('records').getAll());
    return JSON.stringify([
      localStorage,
      ...(await Promise.all(values.map((value) => value.text?.() ?? value))),
    ]);
  });
  expect(stored).toContain('青梧银行');
  expect(stored).not.toContain('hush');
});
