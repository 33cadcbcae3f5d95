// The time and the extra memory that a BERT-base checkpoint takes to save and restore. Linux only.
//   npx tsx bench/checkpoint.ts node|chromium
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { findChromium } from '../scripts/chromium.ts';
import { nodeGpu } from '../src/cli/dawn.ts';
import { directoryStore } from '../src/cli/directory-store.ts';
import { formatBytes } from '../src/recipe/format.ts';
import { prepare, type CheckpointJob } from './checkpoint-job.ts';

const SAMPLE_EVERY_MS = 50;
/** Lets the garbage of what came before be collected, so that it hides nothing. */
const SETTLE_MS = 15_000;
const folder = mkdtempSync(join(tmpdir(), 'tagsmith-'));

/** Resident memory of the processes together: shared pages count once, and cached files not at all. */
function residentBytes(processes: number[]): number {
  const status = processes.map((id) => readFileSync(`/proc/${id}/smaps_rollup`, 'utf8')).join();
  const sizes = [...status.matchAll(/Pss_(?:Anon|Shmem):\s+(\d+)/g)];
  return 1024 * sizes.reduce((sum, [, kibibytes]) => sum + Number(kibibytes), 0);
}

async function measure(job: CheckpointJob, processes: number[]): Promise<void> {
  await sleep(SETTLE_MS);
  const before = residentBytes(processes);
  for (const work of ['save', 'save', 'restore'] as const) {
    let peak = 0;
    const note = (): unknown => (peak = Math.max(peak, residentBytes(processes)));
    const sampling = setInterval(note, SAMPLE_EVERY_MS);
    const start = performance.now();
    await job[work]();
    clearInterval(sampling);
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(
      `${work}: ${seconds} s, ${formatBytes(peak - before)} above ${formatBytes(before)}`,
    );
  }
}

async function inChromium(): Promise<void> {
  const common = { configFile: false, publicDir: false, logLevel: 'error' } as const;
  const outDir = join(folder, 'site');
  const entry = 'bench/checkpoint-job.ts';
  await build({ ...common, build: { lib: { entry, formats: ['es'], fileName: 'job' }, outDir } });
  writeFileSync(join(outDir, 'index.html'), '<!doctype html>');
  const server = await preview({ ...common, build: { outDir } });
  // With a profile on disk: a private window keeps its storage in memory.
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: await findChromium(),
    args: ['--enable-unsafe-webgpu'],
  });
  try {
    const [page] = context.pages();
    await page.goto(server.resolvedUrls!.local[0]);
    await page.evaluate(`import('/job.js').then(async ({ prepare, indexedDbStore }) => {
      self.job = await prepare(navigator.gpu, indexedDbStore());
    })`);
    const session = await context.browser()!.newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    await measure(
      { save: () => page.evaluate('job.save()'), restore: () => page.evaluate('job.restore()') },
      processInfo.map(({ id }) => id),
    );
  } finally {
    await Promise.all([context.close(), server.close()]);
  }
}

try {
  if (process.argv[2] === 'chromium') await inChromium();
  else await measure(await prepare(await nodeGpu(), directoryStore(folder)), [process.pid]);
} finally {
  rmSync(folder, { recursive: true });
}
process.exit(0);
