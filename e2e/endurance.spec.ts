import { expect, test } from '@playwright/test';
import { expectStatus, sampleLines, startRun } from './testing/page-actions.ts';
import { readStored } from './testing/storage.ts';
import { gpuWorker, prepareTinyRun, stepsShown } from './testing/tiny-run.ts';

const STEPS = Number(process.env.STEPS ?? 100);
const RUNS = Number(process.env.RUNS ?? 3);
const SAMPLES = 5;
/** Compiled code and the engine's caches settle slowly. */
const HEAP_SLACK = 1.5e6;
/** The losses of the steps in flight, whose batches differ in size. */
const GPU_SLACK = 1000;
/** A step's loss, and its share of the scores after each epoch, in the run and in its checkpoint. */
const STORED_A_STEP = 150;

/** Easy to learn, since a run that learns nothing ends early. */
const lines = sampleLines('english')
  .slice(0, 30)
  .map((line) =>
    JSON.stringify({
      text: `Ada ${JSON.parse(line).text}`,
      entities: [{ start: 0, end: 3, label: 'PER' }],
    }),
  );

/** Counts the bytes of every GPU buffer that is made from now on and not destroyed. */
function countBuffers() {
  const { createBuffer } = GPUDevice.prototype;
  const { destroy } = GPUBuffer.prototype;
  const live = new Set();
  GPUDevice.prototype.createBuffer = function (description) {
    const buffer = createBuffer.call(this, description);
    live.add(buffer);
    return buffer;
  };
  GPUBuffer.prototype.destroy = function () {
    live.delete(this);
    destroy.call(this);
  };
  self.gpuBytes = () => [...live].reduce((sum, { size }) => sum + size, 0);

  // Holds the run still just after every so many checkpoints, until `self.goOn` is called.
  const { put } = IDBObjectStore.prototype;
  const { mapAsync } = GPUBuffer.prototype;
  IDBObjectStore.prototype.put = function (record, key) {
    if (key.endsWith('/progress')) self.held = new Promise((goOn) => (self.goOn = goOn));
    return put.call(this, record, key);
  };
  GPUBuffer.prototype.mapAsync = async function (mode) {
    self.waiting = self.held;
    await self.held;
    return mapAsync.call(this, mode);
  };
}

/** After a collection, in the page and its workers together, typed arrays included. */
async function heapBytes(browser) {
  const session = await browser.newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  let [bytes, asked] = [0, 0];
  for (const { targetId } of targetInfos.filter(({ type }) => /^(page|worker)$/.test(type))) {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId });
    const ask = (method) =>
      new Promise((answered) => {
        const id = ++asked;
        session.on('Target.receivedMessageFromTarget', ({ message }) => {
          const answer = JSON.parse(message);
          if (answer.id === id) answered(answer.result);
        });
        session.send('Target.sendMessageToTarget', {
          sessionId,
          message: JSON.stringify({ id, method }),
        });
      });
    await ask('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await ask('Runtime.getHeapUsage');
    bytes += usedSize + backingStorageSize;
  }
  await session.detach();
  return bytes;
}

async function sample(page, browser) {
  const heap = await heapBytes(browser);
  const { records, files } = await readStored(page);
  return {
    heap,
    gpu: await gpuWorker(page).evaluate(() => self.gpuBytes()),
    files: Object.values(files).reduce((sum, bytes) => sum + Buffer.byteLength(bytes, 'base64'), 0),
    records: JSON.stringify(records).length,
  };
}

function expectFlat(samples, moreRecords) {
  console.table(samples);
  const [first, last] = [samples[0], samples.at(-1)];
  expect(last.files).toBe(first.files);
  expect(last.gpu - first.gpu).toBeLessThan(GPU_SLACK);
  expect(last.records - first.records).toBeLessThanOrEqual(moreRecords);
  expect(last.heap - first.heap).toBeLessThan(HEAP_SLACK);
}

test('memory and storage do not creep, over steps or over runs', async ({ page, browser }) => {
  test.setTimeout(180_000 + 200 * STEPS + 20_000 * RUNS);
  page.on('dialog', (question) => question.accept());
  await prepareTinyRun(page, { lines });
  const worker = gpuWorker(page);
  await worker.evaluate(countBuffers);
  await startRun(page, {
    NER: { Steps: STEPS + 10, 'Batch size': 2, 'Checkpoint every': STEPS / SAMPLES },
  });
  const overSteps = [];
  while (overSteps.length < SAMPLES) {
    await expect
      .poll(() => worker.evaluate(() => !!self.waiting), { timeout: 0, intervals: [100] })
      .toBe(true);
    overSteps.push({ step: await stepsShown(page), ...(await sample(page, browser)) });
    await worker.evaluate(() => self.goOn((self.held = self.waiting = undefined)));
  }
  expect(overSteps[0].gpu).toBeGreaterThan(0);
  expectFlat(overSteps, STORED_A_STEP * STEPS);

  const overRuns = [];
  for (let run = 0; ; run++) {
    await expectStatus(page, 'Finished');
    await page.getByRole('link', { name: 'New run' }).click();
    await page.getByRole('button', { name: 'Delete' }).click();
    await expect(page.getByRole('region', { name: 'Runs' })).toHaveCount(0);
    if (run > 0) overRuns.push(await sample(page, browser));
    if (run === RUNS) break;
    await startRun(page, { NER: { Steps: 12, 'Checkpoint every': 100 } });
  }
  expectFlat(overRuns, 0);
});
