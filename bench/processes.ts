import { execFile, fork, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Job, Measurement } from './measure.ts';
import { pad } from './peers/padded.ts';
import trainerScript from './peers/trainer.py?raw';

const python = process.env.PYTHON ?? 'python3';

function inChild<Result>(job: Job | 'matmul'): Promise<Result> {
  const child = fork(join(import.meta.dirname, 'child.js'), {
    // jax-js uses iterator helpers, which Node 20 keeps behind a flag.
    execArgv: 'Iterator' in globalThis ? [] : ['--harmony-iterator-helpers'],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let log = '';
  child.stderr!.on('data', (text) => (log += text));
  child.send(job);
  return new Promise((resolve, reject) => {
    let result: Result | undefined;
    child.on('message', (message) => (result = message as Result));
    child.on('close', (code, signal) =>
      result ? resolve(result) : reject(new Error(`Ended with ${signal ?? code}.\n${log}`)),
    );
  });
}

export const measureInNode = (job: Job): Promise<Measurement> => inChild(job);
export const bestMatmulFlops = (): Promise<number> => inChild('matmul');

export const hasTrainer = (): boolean =>
  spawnSync(python, ['-c', 'import accelerate, torch, transformers']).status === 0;

export async function measureTrainer(job: Job): Promise<Measurement> {
  const running = promisify(execFile)(python, ['-c', trainerScript]);
  running.child.stdin!.end(
    JSON.stringify({ ...job, batches: job.batches.map(pad) }, (_, value) =>
      ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value,
    ),
  );
  return JSON.parse((await running).stdout.trim().split('\n').at(-1)!);
}
