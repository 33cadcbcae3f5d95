import { expect, test } from 'vitest';
import { writeZip } from '../model-files/zip.ts';
import { file, readFiles } from './testing/corpus.ts';

test('a model, as a folder or a zip, is not read as a corpus', async () => {
  const model = ['config.json', 'model.safetensors', 'vocab.txt'].map((name) =>
    file(`m/${name}`, 'one\ntwo\n'),
  );
  const zip = file('m.zip', await writeZip(new Map(model.map(({ name, blob }) => [name, blob]))));
  for (const inputs of [model, [zip]])
    await expect(readFiles(inputs)).rejects.toMatchObject({
      problem: { code: 'model-not-corpus' },
    });
  expect((await readFiles([model[0], model[2]])).documents).toHaveLength(4);
});
