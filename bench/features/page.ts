// Each time runs from the user's action until the page shows the result.
import { basename, join } from 'node:path';
import { chromium, type Locator } from '@playwright/test';
import { findChromium } from '../../scripts/chromium.ts';
import { NEIGHBOURS, type Surface, type Timer } from './jobs.ts';
import { peakBytesOf } from './processes.ts';

const WATCH_TASKS = `globalThis.longestTask = 0;
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: 'longtask' });`;

export async function builtPage(address: string, folder: string, timed: Timer): Promise<Surface> {
  // A profile on disk: a private one would keep IndexedDB in memory.
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: await findChromium(),
    args: ['--enable-unsafe-webgpu'],
    locale: 'en',
    serviceWorkers: 'block',
  });
  context.setDefaultTimeout(300_000);
  await context.addInitScript(WATCH_TASKS);
  const [page] = context.pages();
  await page.goto(address);

  const open = (route: string): Promise<unknown> => page.evaluate(`location.hash = '#/${route}'`);
  const click = (name: string): Promise<void> => page.getByRole('button', { name }).click();
  // Waiting on a locator polls only every 500 ms.
  const shows = (pattern: RegExp): Promise<unknown> =>
    page
      .waitForFunction(
        (wanted) => wanted.test(Object(self).document.body.textContent.replace(/\s+/g, ' ')),
        pattern,
        { polling: 20 },
      )
      .catch(async (cause) => {
        throw new Error(`No ${pattern} in:\n${await page.innerText('body')}`, { cause });
      });
  const step = (feature: string, act: () => Promise<unknown>, result: RegExp): Promise<void> =>
    timed(feature, () => act().then(() => shows(result)));
  const download = (feature: string, button: string): Promise<void> =>
    timed(feature, () =>
      Promise.all([page.waitForEvent('download').then((file) => file.path()), click(button)]),
    );

  async function input(route: string, zone: string, kind: string): Promise<Locator> {
    await open(route);
    const field = page.getByRole('group', { name: zone }).locator(`input[${kind}]`).first();
    await field.waitFor({ state: 'attached' });
    return field;
  }
  const corpusInput = (): Promise<Locator> => input('data', 'Drop a corpus', 'multiple');
  const modelInput = (): Promise<Locator> => input('model', 'Drop a model', 'webkitdirectory');
  const listed = (corpus: string, rows = '[\\d,]+'): RegExp =>
    new RegExp(`${basename(corpus)} ${rows} documents`);
  const TOKENIZED = /with the scratch tokenizer/;
  const MODEL_CHOSEN = /Start from pretrained/;

  async function add(corpus: string): Promise<void> {
    await (await corpusInput()).setInputFiles(corpus);
    await shows(listed(corpus));
    await shows(TOKENIZED);
  }
  async function chooseScratch(): Promise<void> {
    await open('model');
    await page.getByRole('radio', { name: 'From scratch' }).check();
  }
  /** From opening the train screen, so the engine's start counts, as on the command line. */
  async function train(settings: Record<string, number>): Promise<void> {
    await open('train');
    await page.getByText('Advanced settings').click();
    for (const [name, value] of Object.entries(settings))
      await page.getByRole('spinbutton', { name: new RegExp(`^${name}`) }).fill(String(value));
    await click('Start training');
  }
  const STEPPED = /Steps ?[1-9][\d,]* \//;

  return {
    async import(feature, corpus, rows) {
      const field = await corpusInput();
      await step(
        feature,
        () => field.setInputFiles(corpus),
        listed(corpus, rows.toLocaleString('en')),
      );
    },
    async report(corpus, rows, model) {
      const field = await corpusInput();
      await step('Health report', () => field.setInputFiles(corpus), TOKENIZED);
      await (await modelInput()).setInputFiles(model);
      await shows(MODEL_CHOSEN);
      await step('Tokenizing', () => open('data'), /with the pretrained tokenizer/);
      await download('Export: corpus', 'Export all');
      const last = new RegExp(`to ${rows.toLocaleString('en')} of`);
      await step('Browsing to the last page', () => page.getByRole('slider').press('End'), last);
      await step('Search', () => page.getByRole('searchbox').fill('absent'), /No document matches/);
    },
    async start(corpus) {
      await add(corpus);
      await chooseScratch();
      await step('First step, by corpus', () => train({}), STEPPED);
    },
    async learn(corpus) {
      await add(corpus);
      await chooseScratch();
      await step('Training an epoch', () => train({ Epochs: 1 }), /Errors and comparison/);
      const run = page.url().split('/').at(-1);
      await open(`review/errors/${run}`);
      await shows(/Test documents/);
      const label = `All of ${basename(corpus)}`;
      await step(
        'Evaluation',
        () => page.getByLabel('Scored on').selectOption({ label }),
        /Documents ?\d/,
      );
      await step('Review', () => open(`review/labels/${run}`), /wrong labels come first/);
      await open(`review/find/${run}`);
      await step('Prediction', () => click('Find entities'), /Keep as a new corpus/);
    },
    async select(task, domain) {
      await add(domain);
      await add(task);
      await chooseScratch();
      await open('train');
      await page.getByRole('radio', { name: 'Adapt, then find entities' }).check();
      await shows(/of memory/);
      async function choose(): Promise<void> {
        await page.getByLabel('How to adapt').selectOption('nearest');
        await page.getByLabel('Picks for each sentence').fill(String(NEIGHBOURS));
      }
      await step('Selection', choose, /Picked [\d,]+ of/);
    },
    async model(model, corpus) {
      await add(corpus);
      const field = await modelInput();
      await step('Model load', () => field.setInputFiles(model), MODEL_CHOSEN);
      await step('First step, by model', () => train({ 'Batch size': 1 }), STEPPED);
      await step('Checkpoint and stop', () => click('Pause'), /Try the model/);
      await open('download');
      await download('Export: safetensors', 'Download zip');
      await download('Export: ONNX', 'Export ONNX');
    },
    async close() {
      const session = await context.browser()!.newBrowserCDPSession();
      const peakBytes = peakBytesOf((await session.send('SystemInfo.getProcessInfo')).processInfo);
      const longestTaskMs = await page.evaluate<number>('longestTask');
      await context.close();
      return { peakBytes, longestTaskMs };
    },
  };
}
