import { openAsBlob } from 'node:fs';
import { expect, test } from '@playwright/test';
import { zipEntries } from '../src/model-files/zip.ts';
import {
  addCorpus,
  chooseScratch,
  expectStatus,
  figure,
  openStep,
  startRun,
} from './testing/page-actions.ts';

// Some entities are left unlabelled, so that F1 is neither 0 nor 1.
const CORPUS = Array.from({ length: 80 }, (_, index) =>
  JSON.stringify({ text: `Ada met ${index} friends`, label: index % 4 ? [[0, 3, 'PER']] : [] }),
);

async function exportedFiles(page, button) {
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: button }).click();
  const zip = await openAsBlob(await (await downloading).path());
  return (await zipEntries(zip)).map(({ filename }) => filename);
}

test('a model is exported, and scored in transformers.js from this origin', async ({
  page,
  context,
  baseURL,
}) => {
  const requests = [];
  context.on('request', (request) => requests.push(request.url()));
  await page.goto('./');
  await addCorpus(page, 'news.jsonl', CORPUS);
  await chooseScratch(page);
  await startRun(page, { NER: { Steps: 30, 'Batch size': 4, 'Learning rate': 0.005 } });
  await expectStatus(page, 'Finished');
  const trained = parseFloat(await figure(page, 'NER', 'Dev F1').innerText());
  expect(trained).toBeGreaterThan(50);

  await openStep(page, 'Download');
  expect(await exportedFiles(page, 'Export f16')).toEqual(
    expect.arrayContaining(['model.safetensors', 'README.md']),
  );
  expect(await exportedFiles(page, 'Export ONNX')).toContain('onnx/model_quantized.onnx');
  expect(await exportedFiles(page, 'Continue on a cluster')).toEqual(
    expect.arrayContaining(['train.py', 'data/1-train.jsonl', 'model/model.safetensors']),
  );
  expect(requests.filter((url) => url.includes('ort-wasm'))).toEqual([]);

  await page.getByRole('button', { name: 'Measure int8' }).click();
  const scores = page.getByText('In transformers.js').locator('b');
  await expect(scores).toHaveCount(2);
  const [f32, int8] = (await scores.allInnerTexts()).map(parseFloat);
  expect(f32).toBe(trained);
  expect(Math.abs(int8 - f32)).toBeLessThan(5);
  expect(requests.filter((url) => !url.startsWith(baseURL))).toEqual([]);
});
