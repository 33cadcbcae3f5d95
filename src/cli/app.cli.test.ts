import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from './testing/temporary-folder.ts';

/** The built command, beside a page of two files. */
function install() {
  const folder = temporaryFolder();
  cpSync('dist/cli', join(folder, 'cli'), { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  return {
    addPage() {
      mkdirSync(join(folder, 'page'));
      writeFileSync(join(folder, 'page/index.html'), '<title>Page</title>');
      writeFileSync(join(folder, 'page/engine.wasm'), '');
    },
    start(port) {
      const child = spawn(process.execPath, [
        join(folder, 'cli/tagsmith.js'),
        'app',
        '--port',
        port,
      ]);
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}

const refusal = async (child) => {
  const [message, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect(status).toBe(1);
  return message;
};

test('app serves the page and nothing beside it, and does not move from a taken port', async () => {
  const { addPage, start } = install();
  expect(await refusal(start('0'))).toMatch(/^error: There is no page .* npm run build\n$/);
  addPage();
  const address = new URL(String(await once(start('0').stdout, 'data')));
  const get = (path) => fetch(address + path);

  expect(await (await get('')).text()).toBe('<title>Page</title>');
  expect((await get('engine.wasm')).headers.get('content-type')).toBe('application/wasm');
  for (const path of ['package.json', '..%2Fpackage.json', 'absent'])
    expect((await get(path)).status).toBe(404);
  expect(await refusal(start(address.port))).toMatch(`error: Port ${address.port} is in use.`);
});
