import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';

export const ROOT = join(import.meta.dirname, '../..');
export const TINY_MODEL = join(ROOT, 'e2e/reference/fixtures/bert-mlm');

export const sampleLines = (language: string) =>
  readFileSync(join(ROOT, `public/samples/${language}.jsonl`), 'utf8')
    .trim()
    .split('\n');

export const openStep = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('link', { name }).click();

/** A real drop event, where `setInputFiles` would go through the file picker. */
export async function drop(page: Page, zone: string, name: string, content: string | Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await page.getByRole('group', { name: zone }).dispatchEvent('drop', { dataTransfer });
}

export async function addCorpus(page: Page, name: string, lines: string[]) {
  await drop(page, 'Drop a corpus', name, lines.join('\n'));
  await expect(page.getByRole('radio', { name })).toBeChecked();
}

export const addModelFolder = (page: Page, folder: string) =>
  page.locator('input[webkitdirectory]').setInputFiles(folder);

export async function chooseScratch(page: Page) {
  await openStep(page, 'Model');
  await page.getByRole('radio', { name: 'From scratch' }).check();
  await page.getByRole('link', { name: 'Next: train' }).click();
}

/** Takes settings by stage and then by label, and waits for the estimate of that run. */
export async function startRun(page: Page, settings: Record<string, Record<string, number>>) {
  await page.getByText('Advanced settings').click();
  for (const [stage, values] of Object.entries(settings))
    for (const [name, value] of Object.entries(values)) {
      const fields = page.getByRole('group', { name: stage });
      await fields.getByRole('spinbutton', { name: new RegExp(`^${name}`) }).fill(String(value));
    }
  await expect(page.getByText(/About \d.* of memory/)).toBeVisible();
  await page.getByRole('button', { name: 'Start training' }).click();
}

export const expectStatus = (page: Page, status: string) =>
  // For as long as the test itself may take.
  expect(page.getByRole('heading', { level: 2 }).getByRole('status')).toHaveText(status, {
    timeout: 0,
  });

export const figure = (page: Page, stage: string, name: string) =>
  page.getByRole('region', { name: stage }).locator(`dt:text-is("${name}") + dd`);

export const storedKeys = (page: Page) =>
  page.evaluate(
    () =>
      new Promise<string[]>((resolve) => {
        const opening = indexedDB.open('tagsmith');
        opening.onsuccess = () => {
          const keys = opening.result.transaction('records').objectStore('records').getAllKeys();
          keys.onsuccess = () => resolve(keys.result as string[]);
        };
      }),
  );
