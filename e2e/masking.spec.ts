import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ELECTRA_FIXTURES } from '../src/model-files/testing/folders.ts';
import { addCorpus, addModelFolder, expectStatus, openStep } from './testing/page-actions.ts';

test('a word list shows in the preview, and ELECTRA adapts with its dropped generator', async ({
  page,
}) => {
  const lines = Array.from({ length: 12 }, (_, count) => `青梧银行在临江市开设${count}分行`);
  await page.goto('./');
  await addCorpus(page, 'titles.txt', lines);
  await openStep(page, 'Model');
  for (const name of ['tiny-generator', 'tiny-discriminator']) {
    await addModelFolder(page, join(ELECTRA_FIXTURES, name));
    await expect(page.getByText(`Start from ${name}`)).toBeVisible();
  }
  await page.getByRole('link', { name: 'Next: train' }).click();
  await page.getByText('Advanced settings').click();

  const preview = page.getByRole('group', { name: 'Preview of the masks' });
  const unit = (text: string) => preview.getByText(text, { exact: true });
  await expect(unit('银')).toHaveCount(4);
  await page.getByRole('radio', { name: 'By whole word' }).check();
  await expect(unit('银行')).toHaveCount(4);
  await page.getByLabel('Words and phrases').fill('青梧银行');
  const buffer = Buffer.from('word,count\n在临江市,3\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'terms.csv', mimeType: '', buffer });
  await expect(unit('青梧银行')).toHaveCount(4);
  await expect(unit('在临江市')).toHaveCount(4);

  await page.getByRole('spinbutton', { name: /^Steps/ }).fill('2');
  await page.getByRole('button', { name: 'Start training' }).click();
  await expectStatus(page, 'Finished');
  await expect(page.getByText('The generator is tiny-generator.')).toBeAttached();
  await page.getByRole('link', { name: 'Try the model' }).click();
  await expect(page.getByRole('list', { name: 'mask 1' }).getByRole('listitem')).toHaveCount(5);
});
