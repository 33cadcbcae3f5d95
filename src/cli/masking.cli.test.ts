import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJson, succeeds, tagsmith, trainArgs } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

test('a word list implies masking by word, and entity masking reads the labels', async () => {
  const folder = temporaryFolder();
  const phrases = join(folder, 'terms.txt');
  writeFileSync(phrases, '临江市\r\n\r\nNew York\r\n');
  const [listed, labelled] = ['listed', 'labelled'].map((name) => join(folder, name));
  await succeeds(trainArgs('mlm', listed, { phrases, 'max-steps': 1 }));
  expect(readJson(listed, 'recipe.json').stages[0]).toMatchObject({
    masking: 'word',
    phrases: ['临江市', 'New York'],
  });
  const { stderr } = await succeeds(
    trainArgs('mlm', labelled, { masking: 'entity', 'max-steps': 1 }),
  );
  expect(stderr).not.toContain('no labelled entities');
});

test.each([
  ['ner', { masking: 'word' }, '--masking is for adaptation'],
  ['mlm', { phrases: 'absent.txt' }, 'absent.txt'],
])('train %s refuses %o', async (objective, flags, message) => {
  const { status, stderr } = await tagsmith(trainArgs(objective, temporaryFolder(), flags));
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
