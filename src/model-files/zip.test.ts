import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { unzipBytes, unzipEntry, writeZip, zipEntries } from './zip.ts';

test('entries of any size come back whole, in any order', async () => {
  const contents = [0, 1, 700_000, 700_000, 3, 2_500_000, 5].map((size) => randomBytes(size));
  const zip = await writeZip(
    new Map(contents.map((bytes, name) => [`${name}`, new Blob([bytes])])),
  );
  const entries = await zipEntries(zip);
  expect(entries).toHaveLength(contents.length);
  for (const [index, entry] of entries.entries())
    expect(contents[index].equals(await unzipBytes(entry))).toBe(true);
  const together = await Promise.all(entries.toReversed().map(unzipEntry));
  expect(
    Buffer.concat(contents).equals(Buffer.from(await new Blob(together.reverse()).arrayBuffer())),
  ).toBe(true);
});
