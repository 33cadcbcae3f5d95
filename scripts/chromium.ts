import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { installedChromiums } from '../src/cli/installed-chromium.ts';

const PLAYWRIGHT = 'npx playwright install --no-shell chromium';
const APT = 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium';

async function locate(): Promise<string | undefined> {
  const [installed] = installedChromiums();
  if (installed) return installed;
  const downloaded = (await import('@playwright/test')).chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

/** The path of a Chromium, which is installed first if the machine has none. */
export async function findChromium(): Promise<string> {
  // Root usually means a bare container, which also lacks the libraries that apt brings.
  const installers = process.getuid?.() === 0 ? [APT, PLAYWRIGHT] : [PLAYWRIGHT];
  let path = await locate();
  for (const installer of installers) {
    if (path) break;
    console.error(`No Chromium found. Running: ${installer}`);
    spawnSync(installer, { shell: true, stdio: ['ignore', process.stderr, process.stderr] });
    path = await locate();
  }
  if (path) return path;
  throw new Error('Chromium could not be installed. Install it or Chrome, or set CHROMIUM_PATH.');
}
