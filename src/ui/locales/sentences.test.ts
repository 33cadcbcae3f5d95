import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const wuchale = (...words) =>
  spawnSync(process.execPath, ['node_modules/wuchale/dist/cli/index.js', ...words], {
    encoding: 'utf8',
  });

test('zh.po has every sentence of the page, with its placeholders', () => {
  const { status, stderr } = wuchale('check', '--full');
  expect(status, `Run "npm run translate". ${stderr}`).toBe(0);
});

test('every sentence is translated', () => {
  const [{ storage }] = JSON.parse(wuchale('status', '--json').stdout);
  expect(storage.details).toContainEqual({ locale: 'zh', untranslated: 0, obsolete: 0 });
});
