import { expect, test } from '@playwright/test';
import { openModel } from '../src/model-files/open.ts';
import { expectStatus, openStep, startRun } from './testing/page-actions.ts';
import { downloadedZip, readStored } from './testing/storage.ts';
import { gpuWorker, outcome, passesStep, prepareTinyRun, stepsShown } from './testing/tiny-run.ts';

const ENDLESS = { NER: { Steps: 100_000, 'Batch size': 2, 'Checkpoint every': 20 } };
const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Runs in the worker: the fault strikes as the given checkpoint has been committed. */
function strikeAtCheckpoint({ fault, step }) {
  const { put } = IDBObjectStore.prototype;
  const { pushErrorScope } = GPUDevice.prototype;
  let due = false;
  IDBObjectStore.prototype.put = function (record, key) {
    due ||= key.endsWith('/progress') && record.value.value.losses.length === step;
    return put.call(this, record, key);
  };
  GPUDevice.prototype.pushErrorScope = function (filter) {
    if (due) {
      [IDBObjectStore.prototype.put, GPUDevice.prototype.pushErrorScope] = [put, pushErrorScope];
      if (fault === 'end') self.close();
      while (fault === 'hang');
      if (fault === 'lose') {
        this.destroy();
        // As during a driver's reset, the first request for a new adapter finds none.
        navigator.gpu.requestAdapter = async () => (delete navigator.gpu.requestAdapter, null);
      }
    }
    return pushErrorScope.call(this, filter);
  };
}

test('a run goes on by itself after a fault, to the very same weights', async ({ page }) => {
  await page.clock.install();
  await prepareTinyRun(page);
  await startRun(page, { NER: { Steps: 24, 'Batch size': 2, 'Checkpoint every': 16 } });
  const unbroken = await outcome(page);

  for (const fault of ['lose', 'end', 'hang']) {
    await test.step(fault, async () => {
      await page.getByRole('link', { name: 'New run' }).click();
      const worker = gpuWorker(page);
      await worker.evaluate(strikeAtCheckpoint, { fault, step: 16 });
      await button(page, 'Start training').click();
      if (fault === 'hang') {
        await passesStep(page, 15);
        await expect(async () => {
          await page.clock.runFor(60_000);
          await expect(page.getByText('by itself')).toBeVisible({ timeout: 100 });
        }).toPass();
      }
      expect(await outcome(page)).toEqual(unbroken);
      await expect(page.getByText('went back to its last checkpoint by itself')).toBeVisible();
      await expect(page.getByText('(software GPU)')).toBeVisible();
      expect(gpuWorker(page) === worker).toBe(fault === 'lose');
    });
  }
});

test('a run survives a pause, a second tab and a reload', async ({ page, context }) => {
  await page.addInitScript(() => {
    self.wakeLocks = [];
    navigator.wakeLock.request = async () => {
      const index = self.wakeLocks.push('held') - 1;
      return { release: () => (self.wakeLocks[index] = 'released') };
    };
  });
  await page.clock.install();
  await prepareTinyRun(page);
  await startRun(page, ENDLESS);
  await passesStep(page, 1);
  // A hidden tab gets no frames, and few timers. Training must need neither.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await passesStep(page, (await stepsShown(page)) + 20);
  await page.clock.resume();
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  expect(await page.evaluate(() => self.wakeLocks.length)).toBe(2);

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByText('in another tab')).toBeVisible();
  await expect(other.getByRole('button', { name: /Resume|Pause/ })).toHaveCount(0);
  await openStep(other, 'Storage');
  other.on('dialog', (question) => question.accept());
  for (const name of ['Checkpoints', 'Runs']) {
    const group = other.getByRole('region', { name });
    await group.getByRole('button', { name: 'Delete' }).click();
    await expect(group.getByRole('alert')).toContainText('Another tab is training');
  }
  await other.goBack();
  await button(page, 'Pause').click();
  await expectStatus(page, 'Paused');
  await expectStatus(other, 'Paused');
  expect(await page.evaluate(() => self.wakeLocks.at(-1))).toBe('released');
  const pausedAt = await stepsShown(page);
  await other.close();

  await button(page, 'Resume').click();
  await passesStep(page, pausedAt + 25);
  await openStep(page, 'Data');
  const warning = page.waitForEvent('dialog').then(async (dialog) => {
    await dialog.accept();
    return dialog.type();
  });
  await page.reload();
  expect(await warning).toBe('beforeunload');
  await button(page, 'Resume the run').click();
  await expect(page.getByRole('progressbar', { name: 'Stage 1 of 1' })).toBeVisible();
  expect(await stepsShown(page)).toBeGreaterThan(pausedAt);
});

test('a full disk keeps the last checkpoint and offers the model', async ({
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  const limit = (quotaSize) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize });
  // Chromium heeds a quota only if it is set before the first write.
  await limit(1e6);
  await prepareTinyRun(page);
  await startRun(page, { NER: { ...ENDLESS.NER, 'Checkpoint every': 4 } });
  await passesStep(page, 4);
  await limit(1);
  await expect(page.getByText('no room for a checkpoint')).toBeVisible();
  const key = `checkpoints/${page.url().split('/').at(-1)}/stage-0/progress`;
  const pointer = async () => (await readStored(page, key, key)).records[key].value;
  const lastGood = await pointer();
  await passesStep(page, (await stepsShown(page)) + 4);

  await button(page, 'Pause and download the model').click();
  const files = await downloadedZip(button(page, 'Download the model'));
  const folder = new Map(Object.entries(files).map(([name, bytes]) => [name, new Blob([bytes])]));
  expect((await openModel(folder)).tags).toContain('B-PER');
  expect(await pointer()).toEqual(lastGood);

  await limit(1e9);
  await button(page, 'Resume').click();
  await expect.poll(async () => (await pointer()).generation).toBeGreaterThan(lastGood.generation);
  const { losses } = lastGood.value;
  expect((await pointer()).value.losses.slice(0, losses.length)).toEqual(losses);
});
