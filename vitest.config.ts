import { defineConfig } from 'vitest/config';
import { findChromium } from './scripts/chromium.ts';
import { findDriver, softwareDrivers, type Driver } from './src/cli/vulkan.ts';

/** The best Vulkan driver, then the other software ones. Only Linux has a choice to make. */
async function testDrivers(): Promise<Driver[]> {
  if (process.platform !== 'linux') return [{ name: 'system', env: {} }];
  if (process.env.VK_ICD_FILENAMES) return [{ name: 'system', env: {} }];
  process.env.CHROMIUM_PATH = await findChromium();
  const best = await findDriver();
  if (!best) throw new Error('No WebGPU adapter: see "Without a GPU" in docs/command-line.md.');
  return [best, ...softwareDrivers().filter(({ name }) => name !== best.name)];
}

const [best, ...others] = await testDrivers();
const project = (name: string, include: string, { env }: Driver) => ({
  test: { name, include: [include], env, testTimeout: 120_000, hookTimeout: 120_000 },
});

export default defineConfig({
  test: {
    projects: [
      project('unit', '{src,workers,bench}/**/*.test.ts', best),
      ...others.map((driver) => project(driver.name, 'src/{gpu,ops}/**/*.test.ts', driver)),
    ],
  },
});
