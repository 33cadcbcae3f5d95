import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import {
  addCorpus,
  addModelFolder,
  expectStatus,
  openStep,
  sampleLines,
  startRun,
  TINY_MODEL,
} from './testing/page-actions.ts';
import { askForModel, expectModel, serve, tinyModel } from './testing/servers.ts';
import { downloaded } from './testing/storage.ts';

/** In every text, label and file name. If it were taken for markup, it would make an element. */
const MARKUP = '<kbd>Zanzibar';
const lines = sampleLines('english')
  .slice(0, 30)
  .map((line) => {
    const { text, entities } = JSON.parse(line);
    return JSON.stringify({
      text: `${text} ${MARKUP} <img src=Zanzibar>`,
      entities: entities.map((entity) => ({ ...entity, label: MARKUP })),
    });
  });

async function expectAsText(page) {
  await expect(page.getByRole('main')).toContainText(MARKUP);
  await expect(page.locator('kbd:has-text("Zanzibar"), img[src=Zanzibar]')).toHaveCount(0);
}

test('a whole flow sends no text, asks only the chosen source, and shows markup as text', async ({
  page,
  context,
  baseURL,
}) => {
  const requests = [];
  const violations = [];
  context.on('request', (request) => requests.push(request));
  page.on('websocket', (socket) => violations.push(socket.url()));
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && violations.push(message.text()),
  );
  const hub = await serve(tinyModel);
  try {
    await page.goto('./');
    await addCorpus(page, `${MARKUP}.jsonl`, lines);
    await expectAsText(page);
    await openStep(page, 'Model');
    await askForModel(page, hub.origin);
    await expectModel(page);
  } finally {
    hub.close();
  }
  await openStep(page, 'Train');
  await page.getByRole('radio', { name: 'Adapt, then find entities' }).check();
  const stage = { Steps: 2, 'Batch size': 2 };
  await startRun(page, { MLM: stage, NER: stage });
  await expectStatus(page, 'Finished');
  await expect(page.getByRole('table', { name: 'Dev scores' })).toContainText(MARKUP);
  for (const step of ['Try', 'Review', 'Compare', 'Storage', 'Download']) {
    await expectAsText(page);
    await openStep(page, step);
    await expect(
      page.getByRole('banner').locator('[aria-current=step], [aria-current=page]'),
    ).toContainText(step);
    await expect(page.getByRole('progressbar')).toHaveCount(0);
  }
  await downloaded(page.getByRole('button', { name: 'Download zip' }).first());
  await page.getByRole('button', { name: 'Measure int8' }).click();
  await expect(page.getByText('with int8')).toBeVisible();

  const origin = new URL(baseURL).origin;
  const allowed = [
    new RegExp(`^${baseURL}(icon\\.svg|manifest\\.webmanifest|assets/[\\w.-]+)?$`),
    new RegExp(`^${hub.origin}/acme/tiny/resolve/main/[\\w.]+$`),
    new RegExp(`^blob:${origin}/`),
  ];
  const urls = requests.map((request) => request.url());
  expect(urls.filter((url) => !allowed.some((pattern) => pattern.test(url)))).toEqual([]);
  // The recording sees what workers fetch.
  expect(urls).toContain(`${hub.origin}/acme/tiny/resolve/main/model.safetensors`);
  for (const request of requests) {
    expect([request.method(), request.postData()]).toEqual(['GET', null]);
    expect(request.url() + JSON.stringify(request.headers())).not.toMatch(/Zanzibar/i);
  }
  expect(violations).toEqual([]);
});

test("markup in a model's configuration shows as text", async ({ page }, { outputDir }) => {
  const config = {
    ...JSON.parse(readFileSync(join(TINY_MODEL, 'config.json'), 'utf8')),
    hidden_act: MARKUP,
  };
  cpSync(TINY_MODEL, outputDir, { recursive: true });
  writeFileSync(join(outputDir, 'config.json'), JSON.stringify(config));
  await page.goto('./#/model');
  await addModelFolder(page, outputDir);
  await expectAsText(page);
});

test('the policy keeps the page from running or fetching what is not its own', async ({ page }) => {
  let asked = 0;
  const elsewhere = await serve((_, response) => response.end(String(++asked)));
  try {
    await page.goto('./');
    const outcome = await page.evaluate(async (url) => {
      const add = (tag, fields) =>
        document.body.appendChild(Object.assign(document.createElement(tag), fields));
      add('script', { textContent: 'self.ran = true' });
      await Promise.all(
        ['script', 'img'].map(
          (tag) => new Promise((onerror) => add(tag, { src: url, onerror, onload: onerror })),
        ),
      );
      return {
        ran: 'ran' in self,
        fetched: await fetch(url).then(
          () => true,
          () => false,
        ),
      };
    }, elsewhere.origin);
    expect({ ...outcome, asked }).toEqual({ ran: false, fetched: false, asked: 0 });
  } finally {
    elsewhere.close();
  }
});
