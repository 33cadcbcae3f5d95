// Installs the locked packages unless they are there. Plain JavaScript: it runs before any package.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lock) => (existsSync(lock) ? JSON.parse(readFileSync(lock)).packages : {});
const installed = packagesIn('node_modules/.package-lock.json');
const complete = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
);
// `prepare` would build, and call this again. A global install from git passes its `--global` down.
const INSTALL = 'npm ci --include=dev --ignore-scripts --no-global --no-audit --no-fund';
if (!complete) execSync(INSTALL, { stdio: 'inherit' });
