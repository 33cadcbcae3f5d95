import { defineConfig, type TestUserConfig } from 'vitest/config';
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
const COMMAND_TESTS = 'src/cli/*.cli.test.ts';
const project = (name: string, { env }: Driver, options: TestUserConfig) => ({
  test: { name, env, testTimeout: 120_000, hookTimeout: 120_000, ...options },
});

export default defineConfig({
  test: {
    // Vitest would leave one core idle, which on a two-core machine is half.
    maxWorkers: '100%',
    projects: [
      project('unit', best, {
        include: ['{src,workers,bench}/**/*.test.ts'],
        exclude: [COMMAND_TESTS],
      }),
      ...others.map((driver) =>
        project(driver.name, driver, { include: ['src/{gpu,ops}/**/*.test.ts'] }),
      ),
      project('cli', best, { include: [COMMAND_TESTS], globalSetup: 'src/cli/testing/build.ts' }),
    ],
  },
});
