import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ProblemError } from '../recipe/problem.ts';
import halves from './fixtures/halves.json';
import { jsonFile } from './file-reading.ts';
import { writeSafetensors } from './safetensors.ts';
import { readTensor } from './stored-tensor.ts';
import { allTensors, refusal } from './testing/folders.ts';
import { indexWeights } from './weight-files.ts';

const fixture = (name) => readFileSync(join(import.meta.dirname, 'fixtures', name));
const folderOf = (name, ...parts) => new Map([[name, new Blob(parts)]]);
const pytorch = (...parts) => folderOf('pytorch_model.bin', ...parts);
const safetensors = (...parts) => folderOf('model.safetensors', ...parts);
const vector = (name, ...values) => ({
  name,
  shape: [values.length],
  values: Float32Array.from(values),
});

function withHeader(header, dataBytes) {
  const json = JSON.stringify(header);
  return safetensors(BigUint64Array.of(BigInt(json.length)), json, new Uint8Array(dataBytes));
}

describe.each(['zipped.bin', 'legacy.bin'])('%s', (name) => {
  test('gives tied, strided and 16-bit tensors as PyTorch does', async () => {
    const tensors = await indexWeights(pytorch(fixture(name)));
    const read = async (name) => [...(await readTensor(tensors.get(name)))];
    const base = Array.from({ length: 12 }, (_, index) => index - 5.5);
    for (const name of ['plain', 'tied', 'half', 'brain']) expect(await read(name)).toEqual(base);
    expect(await read('parameter')).toEqual(base.map((value) => value * 2));
    expect(await read('column')).toEqual([base[6], base[10]]);
    expect(tensors.get('transposed').shape).toEqual([4, 3]);
    expect(await read('transposed')).toEqual(
      [0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11].map((at) => base[at]),
    );
    expect(await refusal(read('position_ids'))).toMatchObject({ code: 'tensor-type', type: 'I64' });
  });

  test('is refused when cut short', async () => {
    const problem = await refusal(indexWeights(pytorch(fixture(name).subarray(0, -30))));
    expect(problem.code).toBe(name === 'zipped.bin' ? 'model-file-damaged' : 'weights-truncated');
  });
});

test('f16 rounds as PyTorch does', async () => {
  const file = await writeSafetensors([vector('w', ...halves.values, 1e6)], 'f16');
  expect((await allTensors(safetensors(file))).w.values).toEqual([...halves.rounded, 65504]);
});

test('shards are joined, and old names for norms updated', async () => {
  const folder = new Map([
    ['model.safetensors.index.json', jsonFile({ weight_map: { 'n.gamma': 'a', 'n.beta': 'b' } })],
    ['a', await writeSafetensors([vector('n.gamma', 1)], 'f32')],
    ['b', await writeSafetensors([vector('n.beta', 2)], 'f32')],
  ]);
  expect(await allTensors(folder)).toEqual({
    'n.weight': { shape: [1], values: [1] },
    'n.bias': { shape: [1], values: [2] },
  });
  folder.delete('b');
  expect(await refusal(indexWeights(folder))).toMatchObject({ code: 'shard-missing', shard: 'b' });
});

const entry = (shape, ...data_offsets) => ({ dtype: 'F32', shape, data_offsets });

test.each([
  ['no weights', new Map(), { code: 'weights-missing' }],
  ['an empty file', safetensors(), { code: 'weights-truncated' }],
  [
    'missing data',
    withHeader({ w: entry([2], 0, 8) }, 7),
    { code: 'weights-truncated', tensor: 'w' },
  ],
  [
    'a lying shape',
    withHeader({ w: entry([2 ** 40], 0, 8) }, 8),
    { code: 'tensor-damaged', tensor: 'w' },
  ],
  [
    'overlapping tensors',
    withHeader({ v: entry([2], 0, 8), w: entry([2], 4, 12) }, 12),
    { code: 'tensor-damaged', tensor: 'w' },
  ],
  ['a negative size', withHeader({ w: entry([-2], 0, 8) }, 8), { code: 'model-file-damaged' }],
  [
    'a lying header length',
    safetensors(BigUint64Array.of(2n ** 60n)),
    { code: 'model-file-damaged' },
  ],
  [
    'an LFS pointer',
    safetensors('version https://git-lfs.github.com/spec/v1\n'),
    { code: 'lfs-pointer' },
  ],
  [
    'an error page',
    pytorch('\n<!DOCTYPE html><title>Sign in</title>'),
    { code: 'web-page', file: 'pytorch_model.bin' },
  ],
  [
    'a checkpoint that names code',
    pytorch(fixture('names-code.bin')),
    { code: 'pickle-names-code', name: '__builtin__.print' },
  ],
  [
    'a bare pickle that names code',
    pytorch('cbuiltins\nprint\n(S"hi"\ntR.'),
    { code: 'pickle-names-code' },
  ],
  [
    'a pickle that steps backwards',
    pytorch('B', Int32Array.of(-5)),
    { code: 'model-file-damaged' },
  ],
])('%s is refused', async (_, folder, problem) => {
  expect(await refusal(indexWeights(folder))).toMatchObject(problem);
});

test('a tensor with NaN is refused by name', async () => {
  const folder = safetensors(await writeSafetensors([vector('w', 1, NaN)], 'f32'));
  expect(await refusal(allTensors(folder))).toMatchObject({ code: 'tensor-damaged', tensor: 'w' });
});

const written = await writeSafetensors([vector('v', 1, 2, 3), vector('w', 4)], 'f16');

test.each([
  ['safetensors', safetensors, new Uint8Array(await written.arrayBuffer())],
  ['zipped', pytorch, fixture('zipped.bin')],
  ['legacy', pytorch, fixture('legacy.bin')],
])('a mutated %s file is read to its stated shapes, or refused', async (_, toFolder, original) => {
  const place = fc.noBias(fc.nat(original.length - 1));
  const edits = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 });
  const check = async (edits, end) => {
    const bytes = Uint8Array.from(original);
    for (const [at, byte] of edits) bytes[at] = byte;
    try {
      for (const tensor of (await indexWeights(toFolder(bytes.subarray(0, end)))).values()) {
        expect(await readTensor(tensor)).toHaveLength(tensor.shape.reduce((a, b) => a * b, 1));
      }
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
    }
  };
  const end = fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, place);
  await fc.assert(fc.asyncProperty(edits, end, check), { seed: 1, numRuns: 600 });
});
