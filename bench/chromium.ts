// Runs a job in a fresh Chromium, on a page served from the cache folder.
import { existsSync } from 'node:fs';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { findChromium } from '../scripts/chromium.ts';
import { cachePath } from '../src/cli/cache.ts';
import type { Job, Measurement } from './measure.ts';
import { ONNX_MODEL } from './peers/transformers-js.ts';

const site = cachePath('bench');

async function serveTransformersJs(): Promise<void> {
  await rm(join(site, 'node_modules'), { force: true });
  await symlink(resolve('node_modules'), join(site, 'node_modules'), 'junction');
  for (const file of ['config.json', 'onnx/model.onnx']) {
    const path = join(site, 'models', ONNX_MODEL, file);
    if (existsSync(path)) continue;
    const response = await fetch(`https://huggingface.co/${ONNX_MODEL}/resolve/main/${file}`);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, Buffer.from(await response.arrayBuffer()));
  }
}

export async function measureInChromium(job: Job): Promise<Measurement> {
  const common = { configFile: false, publicDir: false, logLevel: 'error' } as const;
  await build({
    ...common,
    build: {
      lib: { entry: 'bench/measure.ts', formats: ['es'], fileName: 'measure' },
      outDir: join(site, 'page'),
      emptyOutDir: true,
    },
  });
  await writeFile(join(site, 'index.html'), '<!doctype html><title>Benchmark</title>');
  if (job.contestant === 'transformers.js') await serveTransformersJs();

  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: ['--enable-unsafe-webgpu'],
  });
  const server = await preview({ ...common, appType: 'mpa', build: { outDir: site } });
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls!.local[0]);
    await page.evaluate((value) => Object.assign(globalThis, { job: value }).name, job);
    return await page.evaluate(
      `import('/page/measure.js').then(({ measure }) => measure(job, navigator.gpu))`,
    );
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
