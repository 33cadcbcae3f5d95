import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { fixture, readJson, succeeds, tagsmith, TINY, trainArgs } from './testing/command.ts';
import { temporaryFolder } from './testing/temporary-folder.ts';

const lines = (text) => text.trim().split('\n').map(JSON.parse);

describe('a model trained on easy sentences', () => {
  const model = join(temporaryFolder(), 'new', 'model');
  let run;
  beforeAll(async () => {
    run = await succeeds(trainArgs('ner', model, { dev: TINY, test: TINY, 'max-steps': 300 }));
  });

  test('learns them, and records how', () => {
    const metrics = readJson(model, 'metrics.json');
    expect(metrics.steps).toBe(300);
    expect(metrics.losses).toHaveLength(300);
    expect(metrics.tokens_per_second).toBeGreaterThan(0);
    expect(metrics.peak_gpu_bytes).toBeGreaterThan(0);
    expect(metrics.test).toMatchObject({ precision: 1, recall: 1, f1: 1, accuracy: 1 });
    expect(readdirSync(model)).not.toContain('unfinished-run');
    expect(run.stdout).toBe('');
    expect(run.stderr).toContain('24 train, 24 dev, 24 test');
    expect(run.stderr).toContain('test split has 24 texts also found in the training split');
  });

  test('predicts their entities', async () => {
    const predicted = lines((await succeeds(['predict', '--model', model, TINY])).stdout);
    const gold = lines(readFileSync(TINY, 'utf8')).map(({ text, label }) => ({
      text,
      entities: label.map(([start, end, label]) => ({
        start,
        end,
        label,
        text: text.slice(start, end),
        score: expect.any(Number),
      })),
    }));
    expect(predicted).toMatchObject(gold);
  });

  test('is scored the same on WebGPU and on WebAssembly', async () => {
    const args = ['evaluate', '--model', model, TINY];
    const scores = JSON.parse((await succeeds([...args, '--json'])).stdout);
    expect(scores).toMatchObject({ precision: 1, recall: 1, f1: 1, by_label: { ORG: { f1: 1 } } });

    const { stdout } = await succeeds(args, { VK_ICD_FILENAMES: 'no-such-driver.json' });
    expect(stdout).toMatch(/^LOC +100\.0% +100\.0% +100\.0%/m);
    expect(stdout).toContain(`loss ${scores.loss.toFixed(4)}`);
  });

  test('is fetched from HF_ENDPOINT once, and then from the cache', async () => {
    const server = createServer(({ url }, response) => {
      const found = readdirSync(model).find((name) => name === basename(url));
      response.writeHead(found ? 200 : 404).end(found && readFileSync(join(model, found)));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const env = { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}` };
    const args = ['predict', '--model', 'someone/tiny', TINY];
    const fetched = await succeeds(args, env).finally(() => server.close());
    expect(lines(fetched.stdout)).toHaveLength(24);
    expect((await succeeds(args, env)).stdout).toBe(fetched.stdout);
  });

  test('is not scored against unlabelled text', async () => {
    const refused = await tagsmith(['evaluate', '--model', model, fixture('mlm-short-lines.txt')]);
    expect(refused).toMatchObject({ status: 1, stdout: '' });
    expect(refused.stderr).toMatch(/^error: .*no entities to score/m);
  });

  test('survives a run into its folder that is refused', async () => {
    const contents = () => readdirSync(model).map((name) => readFileSync(join(model, name), 'hex'));
    const before = contents();
    const refused = await tagsmith(trainArgs('ner', model, { train: fixture('no-entities.bio') }));
    expect(refused.status).toBe(1);
    expect(refused.stderr).toMatch(/^error: .*no entities/m);
    expect(contents()).toEqual(before);
  });
});

test('a recipe runs MLM and then NER on one split of a file beside it', async () => {
  const folder = temporaryFolder();
  const stage = (objective) => ({ objective, data: { train: ['corpus.jsonl'] }, maxSteps: 4 });
  const recipe = { model: { source: 'scratch' }, stages: [stage('mlm'), stage('ner')] };
  copyFileSync(TINY, join(folder, 'corpus.jsonl'));
  writeFileSync(join(folder, 'plan.json'), JSON.stringify(recipe));
  const out = join(folder, 'out');

  const { stderr } = await succeeds(['run', join(folder, 'plan.json'), '--out', out]);
  expect(stderr.match(/^Documents: .*/gm)).toEqual(['Documents: 14 train, 5 dev, 5 test.']);
  expect(readJson(out, 'config.json').architectures).toEqual(['BertForTokenClassification']);
  expect(readJson(out, 'stage-1-mlm', 'config.json').architectures).toEqual(['BertForMaskedLM']);
});

test('without a dev set, one is held out of the training data', async () => {
  const out = temporaryFolder();
  const flags = { test: fixture('mlm-whole-words.txt'), 'max-steps': 2 };
  const { stderr } = await succeeds(trainArgs('mlm', out, flags), { VK_ICD_FILENAMES: '' });
  expect(stderr).toMatch(/held out.*\nDocuments: 19 train, 5 dev/);
  const { dev, test } = readJson(out, 'metrics.json');
  expect(Math.min(dev.loss, test.loss)).toBeGreaterThan(0);
});
