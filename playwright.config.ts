import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.ts';

const port = Number(process.env.PAGE_PORT ?? 4319);
export const PAGE_DIR = process.env.PAGE_DIR ?? 'dist/page';
// Under a sub-path, as on many static hosts.
const baseURL = `http://localhost:${port}/tagsmith/`;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // Runs on different ports must not clear each other's results.
  outputDir: `test-results/${port}`,
  // Most of a test's time is one thread compiling shaders.
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    baseURL,
    // Each test would otherwise store the whole page for offline use.
    serviceWorkers: 'block',
    launchOptions: {
      executablePath: await findChromium(),
      args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
    },
  },
  webServer: {
    // Vite allows a project one preview server unless told otherwise, and `npm start` may be one.
    command: `npx vite preview --bypass-lock --base /tagsmith/ --outDir "${PAGE_DIR}" --port ${port} --strictPort`,
    url: baseURL,
  },
});
