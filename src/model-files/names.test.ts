// Names inside a zip or a shard index come from strangers, and must stay inside their folder.
import { expect, test } from 'vitest';
import { toModelFolder } from './archive.ts';
import { shardsOf } from './weight-files.ts';
import { writeZip } from './zip.ts';

const INDEX = 'model.safetensors.index.json';
const OUTSIDE = ['../up.json', 'a/../../up.json', '..\\up.json', '/root.json', 'C:\\root.json'];

test.each(OUTSIDE)('a zip entry named %s is refused', async (name) => {
  const names = ['config.json', 'model.safetensors', name];
  const blob = await writeZip(new Map(names.map((name) => [name, new Blob(['{}'])])));
  await expect(toModelFolder([{ name: 'model.zip', blob }])).rejects.toThrow(/unsafe/i);
});

test.each([...OUTSIDE, '..', '%2e%2e/up', 'http://localhost/a', 'a?b'])(
  'a shard named %s is refused',
  async (shard) => {
    const index = new Blob([JSON.stringify({ weight_map: { tensor: shard } })]);
    await expect(shardsOf(new Map([[INDEX, index]]), INDEX)).rejects.toMatchObject({
      problem: { file: INDEX },
    });
  },
);
