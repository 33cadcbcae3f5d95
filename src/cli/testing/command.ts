import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { bin } from '../../../package.json';
import { temporaryFolder } from './temporary-folder.ts';

const cache = temporaryFolder();

export const fixture = (name) => resolve('src/corpus/fixtures/cases', name);
export const TINY = fixture('tiny-learnable.jsonl');
export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Starts the built command. The promise of its result also carries the process. */
export function tagsmith(args, env = {}) {
  const child = spawn(process.execPath, [bin.tagsmith, ...args.flat().map(String)], {
    env: { ...process.env, XDG_CACHE_HOME: cache, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of Object.keys(output)) {
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  }
  const ended = new Promise((done) => child.on('close', (status) => done({ status, ...output })));
  return Object.assign(ended, { child });
}

export async function succeeds(args, env = {}) {
  const result = await tagsmith(args, env);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

export const trainArgs = (objective, out, flags) => [
  'train',
  objective,
  ...Object.entries({ model: 'scratch', train: TINY, out, ...flags }).map(([name, value]) => [
    `--${name}`,
    value,
  ]),
];
