import { expect, test } from '@playwright/test';
import {
  addCorpus,
  chooseScratch,
  expectStatus,
  figure,
  sampleLines,
  startRun,
} from './testing/page-actions.ts';

test.use({
  launchOptions: ({ launchOptions }, use) => use({ ...launchOptions, args: ['--disable-gpu'] }),
});

test('a browser without WebGPU is told how to get it, and trains all the same', async ({
  page,
}) => {
  await page.goto('./');
  await addCorpus(page, 'news.jsonl', sampleLines('english').slice(0, 30));
  await chooseScratch(page);
  await expect(page.getByRole('status').filter({ hasText: /WebGPU.*Chrome/ })).toBeVisible();
  await startRun(page, { NER: { Steps: 3 } });
  await expectStatus(page, 'Finished');
  await page.reload();
  await expect(figure(page, 'NER', 'Steps')).toHaveText('3 / 3');
});
