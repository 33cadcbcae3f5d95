// On Linux, Dawn reaches a GPU through the Vulkan loader and a driver. This file finds both.
import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants, machine } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { cachePath } from './cache.ts';
import { installedChromiums } from './installed-chromium.ts';

const LOADER = 'libvulkan.so.1';
const RTLD_NODELETE = 0x1000;

export interface Driver {
  name: 'system' | 'lavapipe' | 'swiftshader';
  /** The environment variables that make the loader choose it. */
  env: Record<string, string>;
}

const besideChromium = (file: string): string[] =>
  installedChromiums().map((path) => join(dirname(realpathSync(path)), file));

/** Dawn asks for the loader by name, so it gets a copy that is already in the process. */
function openLoader(): string | undefined {
  return [LOADER, cachePath('lavapipe/lib', LOADER), ...besideChromium(LOADER)].find((path) => {
    try {
      process.dlopen({ exports: {} }, path, constants.dlopen.RTLD_LAZY | RTLD_NODELETE);
    } catch (error) {
      // Node opens the library, and only then finds that it is no add-on.
      return String(error).includes('did not self-register');
    }
  });
}

/** The software drivers on this machine, the fastest first. */
export function softwareDrivers(): Driver[] {
  const driver = (name: Driver['name'], manifests: string[]): Driver[] => {
    const manifest = manifests.find((path) => existsSync(path));
    if (!manifest) return [];
    // The system's layers look for a display, and complain when there is none.
    return [{ name, env: { VK_ICD_FILENAMES: manifest, VK_LOADER_LAYERS_DISABLE: '~implicit~' } }];
  };
  return [
    ...driver('lavapipe', [cachePath(`lavapipe/share/vulkan/icd.d/lvp_icd.${machine()}.json`)]),
    ...driver('swiftshader', besideChromium('vk_swiftshader_icd.json')),
  ];
}

// Tried in another process: a driver that fails is noisy, and its libraries break the next one.
function givesAdapter(driver: Driver, loader: string): Promise<boolean> {
  const probe = `const { create } = await import(process.argv[1]);
    globalThis.gpu = create([]);
    process.exit((await gpu.requestAdapter()) ? 0 : 1);`;
  const dawn = createRequire(import.meta.url).resolve('webgpu');
  return promisify(execFile)(process.execPath, ['--input-type=module', '-e', probe, dawn], {
    env: { ...process.env, ...driver.env, LD_PRELOAD: loader },
  }).then(
    () => true,
    () => false,
  );
}

/** The first driver that works: the system's, or the one the user chose, and then software. */
export async function findDriver(): Promise<Driver | undefined> {
  const loader = openLoader();
  if (!loader) return undefined;
  const system: Driver = { name: 'system', env: {} };
  if (process.env.VK_ICD_FILENAMES || process.env.VK_DRIVER_FILES) return system;
  for (const driver of [system, ...softwareDrivers()]) {
    if (await givesAdapter(driver, loader)) return driver;
  }
}
