import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { memoryStore } from '../store/memory.ts';
import { recordKeys } from '../store/records.ts';
import { jsonFile } from './file-reading.ts';
import { downloadModel, modelUrl } from './hub.ts';
import { openModel } from './open.ts';
import { editJson, refusal, tinyFolder } from './testing/folders.ts';

const WEIGHTS = 'model.safetensors';
let folder, cache, server, requests, etag, choice;
/** How the next requests for the weights are answered. */
let faults;

const cutAfter = (count) => (response, body) =>
  response.write(body.subarray(0, count), () => setTimeout(() => response.destroy(), 30));
const status = (code) => (response) =>
  response.removeHeader('Content-Length') ?? response.writeHead(code).end();
const download = (onProgress = () => {}, signal = new AbortController().signal) =>
  downloadModel(choice, cache, onProgress, signal);
const weightRanges = () => requests.filter(([file]) => file === WEIGHTS).map(([, start]) => start);
const expectWeights = async (model) =>
  expect(
    Buffer.from(await model.get(WEIGHTS).arrayBuffer()).equals(
      Buffer.from(await folder.get(WEIGHTS).arrayBuffer()),
    ),
  ).toBe(true);

beforeEach(async () => {
  [folder, cache, requests, faults, etag] = [
    await tinyFolder('bert-ner'),
    memoryStore(),
    [],
    [],
    'one',
  ];
  server = createServer(async ({ url, headers }, response) => {
    const file = url.replace('/mirror/owner/tiny/resolve/main/', '');
    const start = Number(headers.range?.match(/\d+/)[0] ?? 0);
    requests.push([file, start]);
    if (!folder.has(file)) return response.writeHead(404).end();
    const body = Buffer.from(await folder.get(file).slice(start).arrayBuffer());
    response.statusCode = start > 0 ? 206 : 200;
    response.setHeader('ETag', etag).setHeader('Content-Length', body.length);
    if (file === WEIGHTS && faults.length > 0) faults.shift()(response, body);
    else response.end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  choice = { id: 'owner/tiny', baseUrl: `http://127.0.0.1:${server.address().port}/mirror/` };
});
afterEach(() => server.close().closeAllConnections());

test('addresses follow the source', () => {
  expect(modelUrl({ id: 'hfl/rbt3' })).toBe('https://huggingface.co/hfl/rbt3/resolve/main/');
  expect(modelUrl({ id: 'a/b', baseUrl: 'https://www.modelscope.cn/' })).toBe(
    'https://www.modelscope.cn/models/a/b/resolve/master/',
  );
  expect(() => modelUrl({ id: '../b?c' })).toThrow('not a model id');
  expect(() => modelUrl({ id: 'a/b', baseUrl: 'mirror' })).toThrow('not a web address');
});

test('a model is downloaded once, with progress, and stored once', async () => {
  const progress = [];
  await expectWeights(await download((event) => progress.push(event)));
  const { size } = folder.get(WEIGHTS);
  expect(progress.at(-1)).toEqual({ file: WEIGHTS, loaded: size, total: size });
  requests = [];
  const again = await download();
  await expectWeights(again);
  expect(requests).toEqual([]);
  expect(await recordKeys(cache, '')).toHaveLength(1);
  expect(await cache.keys('')).toHaveLength(1 + again.size);
});

test('a tagger that Tagsmith trained is known as such', async () => {
  const stages = [{ objective: 'ner', data: { train: [] }, maxLength: 16 }];
  folder.set('recipe.json', jsonFile({ model: { source: 'scratch' }, stages }));
  expect(await openModel(await download())).toMatchObject({ trainedHere: true, maxLength: 16 });
});

test('shards are followed', async () => {
  const shard = folder.get(WEIGHTS);
  folder.delete(WEIGHTS);
  folder.set(`${WEIGHTS}.index.json`, jsonFile({ weight_map: { any: 'one' } })).set('one', shard);
  expect((await download()).get('one').size).toBe(shard.size);
});

test('a broken connection and a busy server are retried from the last byte', async () => {
  faults = [cutAfter(1000), status(503), cutAfter(500)];
  await expectWeights(await download());
  expect(weightRanges()).toEqual([0, 1000, 1000, 1500]);
});

test('a file that changed meanwhile starts again', async () => {
  faults = [(...args) => ((etag = 'two'), cutAfter(1000)(...args))];
  await expectWeights(await download());
  expect(weightRanges()).toEqual([0, 1000, 0]);
});

test('a stopped download resumes', async () => {
  faults = [(response, body) => response.write(body.subarray(0, 1000))];
  const stop = new AbortController();
  await expect(
    download(({ file }) => file === WEIGHTS && stop.abort(), stop.signal),
  ).rejects.toThrow('aborted');
  await expectWeights(await download());
  expect(weightRanges()).toEqual([0, 1000]);
});

test('a failed download names its cause, caches no model, and resumes', async () => {
  faults = [cutAfter(1000), status(502), status(502), status(502)];
  expect(await refusal(download())).toMatchObject({
    code: 'download-failed',
    reason: 'the server answered 502',
  });
  expect(await recordKeys(cache, '')).toEqual([]);
  await expectWeights(await download());
  expect(weightRanges().at(-1)).toBe(1000);
});

test.each([
  ['model-not-found', () => folder.clear()],
  ['weights-missing', () => folder.delete(WEIGHTS)],
  ['web-page', () => folder.set(WEIGHTS, new Blob(['<html>Sign in</html>']))],
  ['weights-truncated', () => folder.set(WEIGHTS, folder.get(WEIGHTS).slice(0, -1))],
])('%s leaves nothing in the cache', async (code, spoil) => {
  spoil();
  expect((await refusal(download())).code).toBe(code);
  expect(await cache.keys('')).toEqual([]);
});

test('a decoder is refused before its weights are fetched', async () => {
  await editJson(folder, 'config.json', { architectures: ['LlamaForCausalLM'] });
  expect((await refusal(download())).code).toBe('decoder-model');
  expect(requests).toHaveLength(1);
});
