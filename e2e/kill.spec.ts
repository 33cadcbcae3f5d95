import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { killRepeatedly, KILLS, SAVE_STEPS, STEPS } from '../src/store/testing/kills.ts';
import { startRun, storedKeys, TINY_MODEL } from './testing/page-actions.ts';
import { readStored } from './testing/storage.ts';
import { outcome, prepareTinyRun } from './testing/tiny-run.ts';

const stage = { Steps: STEPS, 'Batch size': 2, 'Checkpoint every': SAVE_STEPS };

test('a browser ended by SIGKILL resumes to the very same weights', async ({
  baseURL,
  launchOptions,
}, { outputDir }) => {
  test.setTimeout(180_000 * KILLS);
  // With dropout, so that its masks must come back too.
  const model = join(outputDir, 'bert-mlm');
  cpSync(TINY_MODEL, model, { recursive: true });
  const config = readFileSync(join(model, 'config.json'), 'utf8');
  writeFileSync(join(model, 'config.json'), config.replaceAll('prob": 0.0', 'prob": 0.1'));

  let context, page;
  async function launch() {
    const options = { ...launchOptions, baseURL, serviceWorkers: 'block' };
    context = await chromium.launchPersistentContext(join(outputDir, 'profile'), options);
    page = context.pages()[0];
    const session = await context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    return processInfo.find(({ type }) => type === 'browser').id;
  }
  let browserId = await launch();
  try {
    await prepareTinyRun(page, { model });
    await page.getByRole('radio', { name: 'Adapt, then find entities' }).check();
    await startRun(page, { MLM: stage, NER: stage });
    const unbroken = await outcome(page);
    expect(unbroken.weights).toHaveLength(2);

    await page.getByRole('link', { name: 'New run' }).click();
    // A stage whose settings are all the same could be taken from the first run.
    await page.getByRole('region', { name: 'Runs' }).waitFor();
    page.once('dialog', (question) => question.accept());
    await page.getByRole('button', { name: 'Delete' }).click();
    await expect(page.getByRole('region', { name: 'Runs' })).toHaveCount(0);
    const start = () => page.getByRole('button', { name: /Start training|Resume the run/ }).click();

    for (const [index, objective] of ['mlm', 'ner'].entries()) {
      const isProgress = (key) => key.includes(`/stage-${index}/progress`);
      await killRepeatedly(`browser, ${objective}`, {
        start,
        async kill() {
          // The browser leads a process group, which holds its tabs and its GPU process.
          process.kill(-browserId, 'SIGKILL');
          await context.waitForEvent('close');
          browserId = await launch();
          await page.goto('./');
        },
        async checkpoint() {
          const keys = (await storedKeys(page)).filter(isProgress);
          const key = keys.find((key) => !key.includes('#'));
          const pointer = key && (await readStored(page, key, key)).records[key]?.value;
          return { pointer, keys: keys.filter((other) => other !== key) };
        },
      });
    }
    await start();
    expect(await outcome(page)).toEqual(unbroken);
  } finally {
    await context.close();
  }
});
