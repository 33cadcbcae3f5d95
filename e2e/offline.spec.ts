import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { PAGE_DIR } from '../playwright.config.ts';
import { expectStatus, startRun } from './testing/page-actions.ts';
import { serve } from './testing/servers.ts';
import { downloadedZip } from './testing/storage.ts';
import { passesStep, prepareTinyRun, stepsShown } from './testing/tiny-run.ts';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const FOLDER = '/some/folder/';

const test = base.extend({
  serviceWorkers: 'allow',
  // A plain static host, which can be switched off or given a new release.
  // eslint-disable-next-line no-empty-pattern
  host: async ({}, use) => {
    const host = { release: 1, asked: [] };
    const server = await serve(({ url }, response) => {
      const path = join(PAGE_DIR, url.slice(FOLDER.length) || 'index.html');
      host.asked.push(url);
      if (!url.startsWith(FOLDER) || !existsSync(path)) return response.writeHead(404).end();
      response.writeHead(200, {
        'Content-Type': TYPES[extname(path)] ?? '',
        'Cache-Control': 'no-store',
      });
      response.write(readFileSync(path));
      response.end(path.endsWith('sw.js') ? `\n// ${host.release}` : '');
    });
    await use(Object.assign(host, server));
    server.close();
  },
  baseURL: ({ host }, use) => use(host.origin + FOLDER),
});

test.beforeEach(async ({ page }) => {
  await page.goto('./');
  await expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
});

test('after one visit the page trains with its host gone', async ({ page, context, host }) => {
  const { errors, data } = await (await context.newCDPSession(page)).send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(JSON.parse(data)).toMatchObject({ display: 'standalone', start_url: './' });
  expect(host.asked.filter((url) => url.includes('ort-wasm'))).toEqual([]);
  await expect(page.getByRole('region', { name: 'Update' })).toHaveCount(0);
  host.close();

  await prepareTinyRun(page);
  await startRun(page, { NER: { Steps: 2, 'Batch size': 2 } });
  await expectStatus(page, 'Finished');
  await page.goto('./#/download');
  const files = await downloadedZip(page.getByRole('button', { name: 'Export f16' }));
  expect(Object.keys(files)).toContain('model.safetensors');
});

test('an update waits for a run, in any tab', async ({ page, context, host }) => {
  const update = (tab) => tab.getByRole('button', { name: 'Update and reload' });
  const isWaiting = () =>
    page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting);
  await prepareTinyRun(page);
  await startRun(page, { NER: { Steps: 100_000, 'Batch size': 2 } });
  await passesStep(page, 1);

  host.release++;
  const other = await context.newPage();
  await other.goto('./');
  await other.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await update(other).click();
  await expect(other.getByText('open in another tab')).toBeVisible();
  await other.close();
  await passesStep(page, await stepsShown(page));
  await expect(update(page)).toHaveCount(0);
  expect(await isWaiting()).toBe(true);

  await page.getByRole('button', { name: 'Pause' }).click();
  await Promise.all([page.waitForEvent('load'), update(page).click()]);
  await expectStatus(page, 'Paused');
  expect(await isWaiting()).toBe(false);
});
