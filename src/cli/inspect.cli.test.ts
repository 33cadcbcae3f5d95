import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cases } from '../corpus/testing/corpus.ts';
import { fixture, succeeds, tagsmith } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const inspected = async (...args) =>
  JSON.parse((await succeeds(['inspect', args, '--json'])).stdout);

test('inspect --json gives documents and problems, and saves the list', async () => {
  const [file, list] = [fixture('seed-titles-bad-rows.csv'), join(temporaryFolder(), 'list.csv')];
  const { documents, problems } = await inspected(file, '--problems', list);
  expect(documents).toEqual(cases['seed-titles-bad-rows.csv'].documents);
  expect(problems).toMatchObject(
    [3, 4, 5].map((line) => ({ file, line, message: expect.stringMatching(/left out/) })),
  );
  expect(readFileSync(list, 'utf8')).toMatch(/,4,Row m003 is left out/);
});

test("a folder's report names its splits and the texts they share", async () => {
  const folder = temporaryFolder();
  for (const name of ['train.txt', 'test.txt'])
    writeFileSync(join(folder, name), readFileSync(fixture('zh-bmes.txt')));
  const { stdout } = await succeeds(['inspect', folder]);
  expect(stdout).toMatch(/test\.txt \(test\): token per line, UTF-8\n {2}3 documents, 7 entities/);
  expect(stdout).toMatch(/3 texts shared between train and dev or test/);
});

test('a corpus that cannot be read gives one message and status 1', async () => {
  const { status, stderr } = await tagsmith(['inspect', fixture('hf-integer-tags.jsonl')]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: .*ner_tags holds numbers.*--label-names.*\n$/);
  expect((await tagsmith(['inspect', 'no-such.csv'])).stderr).toMatch(/no such file/);
});

test('convert applies the read options, and a failure leaves the output as it was', async () => {
  const out = join(temporaryFolder(), 'out.conll');
  const args = ['convert', fixture('hf-integer-tags.jsonl'), '--to', 'conll', '--out', out];
  const names = ['--label-names', "['O', 'B-PER', 'I-PER', 'B-ORG', 'I-ORG', 'B-LOC', 'I-LOC']"];
  await succeeds([args, names, '--rename-type', 'ORG=FIRM', '--drop-type', 'LOC']);
  expect((await tagsmith(args)).status).toBe(1);
  expect((await inspected(out)).documents[0].entities).toEqual([
    { start: 0, end: 14, label: 'FIRM', text: 'Tarnwick Mills' },
  ]);
});
