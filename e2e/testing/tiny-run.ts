// A run of the tiny model, quick enough to be repeated and interrupted.
import { expect, type Page } from '@playwright/test';
import {
  addCorpus,
  addModelFolder,
  expectStatus,
  figure,
  openStep,
  sampleLines,
  TINY_MODEL,
} from './page-actions.ts';
import { readStored } from './storage.ts';

/** Leaves the page ready for `startRun`. */
export async function prepareTinyRun(
  page: Page,
  { model = TINY_MODEL, lines = sampleLines('english').slice(0, 30) } = {},
) {
  await page.goto('./');
  await addCorpus(page, 'news.jsonl', lines);
  await openStep(page, 'Model');
  await addModelFolder(page, model);
  await expect(page.getByText(/^Start from \S+-mlm/)).toBeVisible();
  await page.getByRole('link', { name: 'Next: train' }).click();
}

export const stepsShown = async (page: Page, stage = 'NER') =>
  parseInt((await figure(page, stage, 'Steps').innerText()).replaceAll(',', ''));

export const passesStep = (page: Page, step: number) =>
  expect.poll(() => stepsShown(page), { intervals: [50] }).toBeGreaterThan(step);

export const gpuWorker = (page: Page) =>
  page.workers().findLast((worker) => worker.url().includes('/gpu-'));

/** Waits for the run in view to finish, and gives its models' weights and its losses. */
export async function outcome(page: Page) {
  await expectStatus(page, 'Finished');
  const id = page.url().split('/').at(-1);
  const { records, files } = await readStored(page, `models/${id}`);
  const weights = Object.entries(records).map(
    ([key, { value }]) =>
      files[`${key}#${value.generation}-${value.names.indexOf('model.safetensors')}`],
  );
  expect(weights.at(0)).toBeTruthy();
  const run = (await readStored(page, `runs/${id}`)).records[`runs/${id}`].value;
  return { weights, losses: run.stages.map(({ losses }) => losses) };
}
