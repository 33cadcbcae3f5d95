import { readdirSync } from 'node:fs';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { openModel } from '../model-files/open.ts';
import {
  allTensors,
  editJson,
  REFERENCE_FIXTURES,
  refusal,
  tinyFolder,
} from '../model-files/testing/folders.ts';
import { exportModel } from './export.ts';

const readJson = async (folder, file) => JSON.parse(await folder.get(file).text());

/** The logits of the labelled positions, from one batch padded with zeros. */
async function onnxLogits(file, windows) {
  const length = Math.max(...windows.map(({ ids }) => ids.length));
  const padded = (valuesOf, padding) =>
    windows.flatMap((window) => Array.from({ length }, (_, at) => valuesOf(window)[at] ?? padding));
  const input = (values) =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), [windows.length, length]);
  const session = await InferenceSession.create(await file.arrayBuffer());
  const { logits } = await session.run({
    input_ids: input(padded(({ ids }) => ids, 0)),
    attention_mask: input(padded(({ ids }) => ids.map(() => 1), 0)),
  });
  const labels = padded(({ labels }) => labels, -100);
  return [...logits.data].filter((_, index) => labels[Math.floor(index / logits.dims[2])] >= 0);
}

test.each(readdirSync(REFERENCE_FIXTURES))("%s gives PyTorch's logits as ONNX", async (name) => {
  const folder = await tinyFolder(name);
  const { batches, logits } = await readJson(folder, 'expected.json');
  const onnx = await exportModel(folder, 'onnx');
  const errors = async (file) => {
    const found = await onnxLogits(onnx.get(file), batches[0]);
    return logits.map((logit, index) => Math.abs(logit - found[index]));
  };
  expect(Math.max(...(await errors('onnx/model.onnx')))).toBeLessThan(1e-4);
  expect(
    Math.hypot(...(await errors('onnx/model_quantized.onnx'))) / Math.hypot(...logits),
  ).toBeLessThan(0.04);
  expect((await readJson(onnx, 'config.json')).model_type).toBe(
    name.slice(0, -4).replace('ernie', 'bert'),
  );
});

test('f16 keeps the weights to 11 bits, and the records, in half the space', async () => {
  const folder = (await tinyFolder('bert-ner')).set('README.md', new Blob(['card']));
  const half = await exportModel(folder, 'f16');
  const [before, after] = [await allTensors(folder), await allTensors(half)];
  for (const [name, { values }] of Object.entries(before)) {
    const close = (value, at) =>
      Math.abs(after[name].values[at] - value) <= Math.abs(value) / 2 ** 11 + 2 ** -25;
    expect(values.every(close), name).toBe(true);
  }
  expect(half.get('model.safetensors').size).toBeLessThan(
    0.6 * folder.get('model.safetensors').size,
  );
  expect([...half.keys()].sort()).toEqual([
    'README.md',
    'config.json',
    'model.safetensors',
    'tokenizer.json',
    'tokenizer_config.json',
  ]);
  expect((await openModel(half)).tags).toHaveLength(5);
});

test('a model without a head is refused', async () => {
  const folder = await editJson(await tinyFolder('bert-ner'), 'config.json', {
    id2label: undefined,
  });
  expect((await refusal(exportModel(folder, 'onnx'))).code).toBe('export-without-head');
});
