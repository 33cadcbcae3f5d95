import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { toModelFolder, zipFolder } from './archive.ts';
import { refusal } from './testing/folders.ts';

const filesOf = (...names) => names.map((name) => ({ name, blob: new Blob([name.repeat(9)]) }));
const contents = async (folder) =>
  Object.fromEntries(
    await Promise.all([...folder].map(async ([name, blob]) => [name, await blob.text()])),
  );
const dropped = (blob) => toModelFolder([{ name: 'Model.ZIP', blob }]);
const folder = new Map(
  filesOf('config.json', 'model.safetensors').map(({ name, blob }) => [name, blob]),
);

test('a folder comes back from its zip', async () => {
  expect(await contents(await dropped(await zipFolder(folder)))).toEqual(await contents(folder));
});

test('a compressed zip of a folder, as macOS makes it, gives that folder', async () => {
  const writer = new ZipWriter(new BlobWriter());
  for (const [name, blob] of folder) {
    await writer.add(`模型/${name}`, new BlobReader(blob));
    await writer.add(`__MACOSX/模型/._${name}`, new BlobReader(blob));
  }
  expect(await contents(await dropped(await writer.close()))).toEqual(await contents(folder));
});

test('a cut or altered zip is refused', async () => {
  const zip = await zipFolder(folder);
  const bytes = Buffer.from(await zip.arrayBuffer());
  bytes[bytes.indexOf('jsonconfig')] = 0;
  for (const blob of [zip.slice(0, 200), new Blob([bytes])]) {
    expect(await refusal(dropped(blob))).toMatchObject({
      code: 'model-file-damaged',
      file: 'Model.ZIP',
    });
  }
});

test('the outermost model is taken, without what is of no use', async () => {
  const useful = ['m/config.json', 'm/vocab.txt', 'm/model.safetensors'];
  const others = [
    'm/pytorch_model.bin',
    'm/tf_model.h5',
    'm/1_Pooling/config.json',
    'm/checkpoint-5/model.safetensors',
  ];
  const model = await toModelFolder(filesOf(...others, ...useful));
  expect([...model.keys()]).toEqual(['config.json', 'vocab.txt', 'model.safetensors']);
  expect(await model.get('model.safetensors').text()).toContain(useful[2]);
});

test('two models, or none, are refused', async () => {
  const two = toModelFolder(filesOf('a/model.safetensors', 'b/pytorch_model.bin'));
  expect(await refusal(two)).toEqual({ code: 'model-ambiguous', folders: ['a', 'b'] });
  expect((await refusal(toModelFolder(filesOf('notes.txt')))).code).toBe('model-config-missing');
});
