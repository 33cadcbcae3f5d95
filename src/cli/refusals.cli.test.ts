import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tagsmith, TINY, trainArgs } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const parent = join(temporaryFolder(), 'new');
const out = join(parent, 'out');
const weightless = temporaryFolder();
const config = join(weightless, 'config.json');
writeFileSync(config, '{"model_type": "bert"}');

test.each([
  ['a bad number', trainArgs('ner', out, { 'batch-size': 'many' }), /--batch-size is not valid/],
  ['a missing corpus', trainArgs('ner', out, { train: 'absent.bio' }), /absent\.bio/],
  [
    'a missing model',
    trainArgs('ner', out, { model: './absent' }),
    /no model folder at \.\/absent/,
  ],
  ["another program's folder", trainArgs('ner', weightless), /would replace .*config\.json/],
  ['a file as the output folder', trainArgs('ner', config), /cannot be written to/],
  ['a file that is no recipe', ['run', config, '--out', out], /cannot be used as a recipe/],
  ['an input as the output', ['convert', config, '--out', config], /one of the files to read/],
  [
    'a file to export into',
    ['export', 'f16', '--model', weightless, '--out', config],
    /not an empty/,
  ],
  ['a folder with no model', ['predict', '--model', temporaryFolder(), TINY], /no config\.json/],
])('%s gets one message and status 1', async (_, args, cause) => {
  const { status, stdout, stderr } = await tagsmith(args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toMatch(cause);
  expect(existsSync(parent)).toBe(false);
});
