import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { toEntities } from '../corpus/entities.ts';
import { jsonl, labelled } from '../corpus/testing/corpus.ts';
import { randomStream } from '../recipe/random.ts';
import { chatServer } from '../workflows/testing/chat-server.ts';
import { succeeds, tagsmith, trainArgs } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const folder = temporaryFolder();
const model = join(folder, 'model');
function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
function record(source) {
  const { text, spans } = labelled(source);
  return { text, entities: toEntities(text, spans) };
}
const corpus = (name, sources) => saved(name, jsonl(...sources.map(record)));
const json = async (args, env?) => JSON.parse((await succeeds(args, env)).stdout);

const random = randomStream(1);
const PARTS = [
  '[Ada Venn](PER)',
  '[Kestrow](ORG)',
  '[临江市](LOC)',
  'visited',
  'yesterday',
  'unexpectedly',
  'notwithstanding',
  '😀',
];
const prose = (parts) =>
  Array.from({ length: parts }, () => PARTS[Math.floor(random() * PARTS.length)]).join(' ');

beforeAll(async () => {
  const train = corpus('train.jsonl', [400, ...Array(15).fill(12)].map(prose));
  await succeeds(trainArgs('ner', model, { train, dev: train, epochs: 15, 'batch-size': 4 }));
});

test('a 100,000-character document is predicted whole, each entity once', async () => {
  const { text, entities } = record(prose(12_500));
  expect([...text].length).toBeGreaterThan(100_000);
  const predicted = await json(['predict', '--model', model, saved('long.txt', text)]);
  expect(predicted.text).toBe(text);
  expect(predicted.entities.map(({ score, ...entity }) => entity)).toEqual(entities);
});

test('evaluate groups the errors, and scores unseen entities', async () => {
  const test = corpus('test.jsonl', [
    '😀 [Kestrow](LOC) [visited](ORG) Ada Venn',
    '[临江](LOC)市 visited [Kestrow](ORG)',
  ]);
  const args = ['evaluate', '--model', model, test, '--train', join(folder, 'train.jsonl')];
  expect(await json([...args, '--json'])).toMatchObject({
    f1: 0.25,
    unseen: { f1: 0, support: 2 },
    confusion: {
      labels: ['LOC', 'ORG', 'PER'],
      counts: [
        [0, 1, 0, 1],
        [0, 1, 0, 1],
        [0, 0, 0, 0],
        [1, 0, 1, 0],
      ],
    },
    errors: {
      missed: [{ line: 1, gold: [{ text: 'visited' }], predicted: [] }],
      spurious: [{ predicted: [{ text: 'Ada Venn' }] }],
      wrong_boundary: [{ line: 2, gold: [{ text: '临江' }], predicted: [{ text: '临江市' }] }],
      wrong_type: [{ gold: [{ start: 2, label: 'LOC' }], predicted: [{ start: 2, label: 'ORG' }] }],
    },
  });
  expect((await succeeds(args)).stdout).toMatch(
    /^Entity F1: 25\.0%.*gold: +\[临江 LOC\]市 visited Kestrow\n +predicted: \[临江市 LOC\]/s,
  );
});

test('review puts the wrong label first, by its row in the file, and asks only when told', async () => {
  const right = '[Kestrow](ORG) visited [临江市](LOC)';
  const noisy = corpus('noisy.jsonl', [right, ' ', right, 'Kestrow visited [临江市](LOC)', right]);
  const args = ['review', '--model', model, noisy];
  const { suspects } = await json([...args, '--json']);
  expect(suspects.map(({ index }) => index)).toEqual([3, 0, 2, 4]);

  const chat = await chatServer('{"entities": [{"text": "Kestrow", "type": "LOC"}]}');
  const asking = [...args, '--top', 1, '--ask', chat.url, '--ask-model', 'small'];
  const { stdout, stderr } = await succeeds(asking, { TAGSMITH_ASK_KEY: 'k-123' }).finally(
    chat.close,
  );
  expect(stdout).toMatch(/^Index 3: .*model: +\[Kestrow ORG\].*opinion: \[Kestrow LOC\]/s);
  expect(stderr).toContain(`to ${new URL(chat.url).host}`);
  expect(chat.requests).toMatchObject([{ key: 'Bearer k-123' }]);
});

test('a word list and rules pre-label text for Label Studio', async () => {
  const [raw, out] = [saved('raw.txt', '😀 Kestrow and Bo in Rome\n'), join(folder, 'tasks.json')];
  const words = saved('words.csv', 'Kestrow,ORG\nBo,PER\nRome,LOC\n');
  const rules = ['--min-length', 3, '--deny-list', saved('deny.txt', 'rome\n')];
  const { stderr } = await succeeds([
    'prelabel',
    raw,
    '--words',
    words,
    rules,
    '--to',
    'label-studio',
    '--out',
    out,
  ]);
  expect(stderr).toContain(
    'Kept 1 of 3 entities. Removed:\n  Too short: 1 (Bo)\n  On the deny list: 1 (Rome)',
  );
  expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject([
    { predictions: [{ result: [{ value: { start: 3, end: 10, labels: ['ORG'] } }] }] },
  ]);
  expect(await tagsmith(['predict', raw])).toMatchObject({ status: 1, stdout: '' });
});
