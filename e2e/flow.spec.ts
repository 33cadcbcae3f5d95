import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { toModelFolder } from '../src/model-files/archive.ts';
import { openModel } from '../src/model-files/open.ts';
import {
  addCorpus,
  chooseScratch,
  drop,
  expectStatus,
  figure,
  openStep,
  sampleLines,
  startRun,
  storedKeys,
} from './testing/page-actions.ts';

async function download(page, card) {
  const downloading = page.waitForEvent('download');
  await page.getByRole('region', { name: card }).getByRole('button', { name: 'Download' }).click();
  const zip = readFileSync(await (await downloading).path());
  const folder = await toModelFolder([{ name: 'model.zip', blob: new Blob([zip]) }]);
  return { zip, folder, json: async (name) => JSON.parse(await folder.get(name).text()) };
}

test('drop, MLM, NER, reload, predict and download', async ({ page, browser }) => {
  await page.goto('./');
  await addCorpus(page, 'news.jsonl', sampleLines('english'));
  await chooseScratch(page);
  await page.getByRole('radio', { name: 'Adapt, then find entities' }).check();
  await startRun(page, { MLM: { Epochs: 1 }, NER: { Epochs: 8, 'Batch size': 8 } });
  await expectStatus(page, 'Finished');
  await expect(page.getByText('(software GPU)')).toBeVisible();

  await page.reload();
  const shownF1 = parseFloat(await figure(page, 'NER', 'Dev F1').innerText());
  expect(shownF1).toBeGreaterThan(70);
  await expect(page.locator('canvas')).toHaveCount(3);
  expect((await storedKeys(page)).filter((key) => key.startsWith('checkpoints/'))).toEqual([]);

  await page.getByRole('link', { name: 'Try the model' }).click();
  await page.getByLabel('Text to tag').fill('Hugo Brannick <b>moved</b> to Dunmarsh.');
  const found = page.getByRole('region', { name: 'Find entities' });
  await expect(found.locator('[data-label=PER]')).toHaveText(['Hugo Brannick']);
  await expect(found.locator('[data-label=LOC]')).toHaveText(['Dunmarsh']);
  await expect(found.getByRole('paragraph')).toContainText('<b>moved</b>');
  await expect(page.getByRole('list', { name: 'mask 1' }).getByRole('listitem')).toHaveCount(5);

  await page.getByRole('link', { name: 'Next: download' }).click();
  const ner = await download(page, 'Entity model');
  expect([...ner.folder.keys()]).toEqual(
    expect.arrayContaining(['model.safetensors', 'tokenizer.json', 'tokenizer_config.json']),
  );
  const { tags } = await openModel(ner.folder);
  expect(tags.toSorted()).toEqual(['B-LOC', 'B-ORG', 'B-PER', 'I-LOC', 'I-ORG', 'I-PER', 'O']);
  expect(100 * (await ner.json('metrics.json')).dev.f1).toBeCloseTo(shownF1, 1);
  expect((await ner.json('recipe.json')).stages).toMatchObject([
    { objective: 'mlm', epochs: 1 },
    { objective: 'ner', epochs: 8, data: { train: ['news.jsonl'] } },
  ]);
  const mlm = await download(page, 'Adapted language model');
  expect((await mlm.json('config.json')).architectures).toEqual(['BertForMaskedLM']);

  await page.getByRole('button', { name: 'Measure int8' }).click();
  await expect(page.getByText('with int8')).toContainText(`${shownF1.toFixed(1)}% with f32`);

  await page.goBack();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Try the model');
  await openStep(page, 'Model');
  await drop(page, 'Drop a model', 'shared.zip', ner.zip);
  await expect(page.getByText('Start from shared.zip')).toBeVisible();

  // A colleague, whose browser has nothing stored.
  const theirs = await (await browser.newContext()).newPage();
  await theirs.goto('./#/model');
  await drop(theirs, 'Drop a model', 'shared.zip', ner.zip);
  await theirs.getByRole('listitem').filter({ hasText: 'shared.zip' }).getByText('Try').click();
  await theirs.getByLabel('Text to tag').fill('Hugo Brannick moved to Dunmarsh.');
  await expect(theirs.locator('[data-label=PER]')).toHaveText(['Hugo Brannick']);
  await openStep(theirs, 'Data');
  await addCorpus(theirs, 'more.jsonl', sampleLines('english').slice(0, 60));
  await openStep(theirs, 'Train');
  await startRun(theirs, { NER: { Steps: 2 } });
  await expectStatus(theirs, 'Finished');
  expect(parseFloat(await figure(theirs, 'NER', 'Dev F1').innerText())).toBeGreaterThan(70);
  await theirs.context().close();
});

test('one button trains the Chinese sample', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('button', { name: 'Run the Chinese sample' }).click();
  await expectStatus(page, 'Finished');
  await expect(page.getByRole('link', { name: 'Try the model' })).toBeVisible();
  expect(parseFloat(await figure(page, 'NER', 'Dev F1').innerText())).toBeGreaterThan(70);
});
