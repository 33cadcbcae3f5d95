// The longest task on the page's main thread during training: in the sample, and in a run of many
// small steps, whose curves and record grow. `npm run build`, then `tsx bench/long-tasks.ts [STEPS]`.
import { readFileSync } from 'node:fs';
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from '../scripts/chromium.ts';

const STEPS = process.argv[2] ?? '10000';
/** The browser reports only tasks of 50 ms or more. */
const WATCH = `globalThis.tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });`;

const sample = (page: Page): Promise<void> =>
  page.getByRole('button', { name: 'Run the English sample' }).click();

/** An epoch, and so a point on the dev curves, every six steps. */
async function manySteps(page: Page): Promise<void> {
  const lines = readFileSync('public/samples/english.jsonl', 'utf8').split('\n').slice(0, 20);
  // Easy to learn, since a run that learns nothing ends early.
  const entities = [{ start: 0, end: 3, label: 'PER' }];
  const rows = lines.map((line) =>
    JSON.stringify({ text: `Ada ${JSON.parse(line).text.slice(0, 20)}`, entities }),
  );
  const file = { name: 'few.jsonl', mimeType: 'text/plain', buffer: Buffer.from(rows.join('\n')) };
  await page.locator('input[multiple]').setInputFiles(file);
  await page.getByRole('link', { name: 'Next' }).click();
  await page.locator('input[webkitdirectory]').setInputFiles('e2e/reference/fixtures/bert-mlm');
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByText('Advanced settings').click();
  await page
    .getByLabel(/^Steps/)
    .last()
    .fill(STEPS);
  await page.getByLabel('Batch size').fill('2');

  await page.getByRole('button', { name: 'Start training' }).click();
}

const server = await preview({ build: { outDir: process.env.PAGE_DIR ?? 'dist/page' } });
const browser = await chromium.launch({
  executablePath: await findChromium(),
  args: ['--enable-unsafe-webgpu'],
});
try {
  for (const start of [sample, manySteps]) {
    const page = await browser.newPage({ locale: 'en', serviceWorkers: 'block' });
    await page.goto(server.resolvedUrls!.local[0], { waitUntil: 'networkidle' });
    await start(page);
    await page.waitForURL(/train\/./);
    await page.evaluate(WATCH);
    await page.getByText('Finished', { exact: true }).waitFor({ timeout: 0 });
    const tasks = await page.evaluate<number[]>('tasks');
    const steps = await page.locator('dt:text-is("Steps") + dd').first().innerText();
    const longest = tasks.length > 0 ? `${Math.max(...tasks)} ms` : 'under 50 ms';
    console.log(
      `${start.name}: ${steps} steps, ${tasks.length} long tasks, the longest ${longest}`,
    );
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
