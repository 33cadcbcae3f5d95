import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { writeZip } from '../model-files/zip.ts';
import { streamCorpus } from './read.ts';
import { file, fixture, jsonl, read, readFiles } from './testing/corpus.ts';

const LABELLED = 'Borr B-PER\nleft O\n';
const zip = (files) =>
  writeZip(new Map(Object.entries(files).map(([name, content]) => [name, new Blob([content])])));
const refusal = (code) => ({ problem: { code } });

describe('several files', () => {
  test('archives are opened, splits named, and other files accounted for', async () => {
    const archive = await zip({
      'set/train.bio': LABELLED,
      'set/dev.bio.gz': gzipSync(LABELLED),
      'set/notes.txt': 'Borr is not labelled here',
      'set/README.md': 'About',
      'set/logo.png': new Uint8Array(100),
      '__MACOSX/set/._train.bio': 'junk',
    });
    const { files, problems } = await read(archive, {}, 'a.zip');
    expect(files.map(({ name, split }) => [name, split])).toEqual([
      ['a.zip/set/train.bio', 'train'],
      ['a.zip/set/dev.bio', 'dev'],
    ]);
    expect(problems.map(({ code }) => code).sort()).toEqual([
      'file-not-data',
      'file-not-text',
      'file-unlabelled',
    ]);
  });

  test('a damaged archive costs only itself', async () => {
    const files = [
      file('a.gz', gzipSync(LABELLED.repeat(99)).subarray(0, 30)),
      file('b', LABELLED),
    ];
    const { documents, problems } = await readFiles(files);
    expect(documents).toHaveLength(1);
    expect(problems).toMatchObject([{ code: 'file-unreadable', file: 'a.gz' }]);
  });

  test('nothing to read is refused with its cause', async () => {
    await expect(readFiles([])).rejects.toMatchObject(refusal('corpus-empty'));
    await expect(read('')).rejects.toMatchObject(refusal('file-empty'));
    await expect(read(' \n\n')).rejects.toMatchObject(refusal('file-empty'));
    await expect(read('mid,x,y\n')).rejects.toMatchObject(refusal('file-empty'));
  });

  test('reading stops when cancelled', async () => {
    const controller = new AbortController();
    const { batches } = await streamCorpus([file('a', LABELLED)], {}, controller.signal);
    await batches.next();
    controller.abort();
    await expect(batches.next()).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('limits', () => {
  test('too much text is refused unread', async () => {
    const huge = { name: 'huge.txt', blob: { size: 2e9 } };
    await expect(readFiles([huge])).rejects.toMatchObject(refusal('corpus-too-large'));
  });

  test('so is a zip that states too large a size', async () => {
    const bytes = Buffer.from(await (await zip({ 'a.txt': 'text' })).arrayBuffer());
    bytes.writeUInt32LE(2e9, bytes.indexOf('PK\x01\x02') + 24);
    await expect(read(bytes)).rejects.toMatchObject(refusal('corpus-too-large'));
  });

  test('one endless line costs only its row', async () => {
    const { marked, problems } = await read(`short\n${'long '.repeat(2_000_001)}`);
    expect({ marked, problems }).toMatchObject({
      marked: ['short'],
      problems: [{ code: 'text-too-long', line: 2 }],
    });
  });

  test('archives nest three deep and no more', async () => {
    const nested = gzipSync(gzipSync(gzipSync(LABELLED)));
    expect((await read(nested)).documents).toHaveLength(1);
    await expect(read(gzipSync(nested))).rejects.toMatchObject(refusal('archive-too-deep'));
  });
});

describe('encodings', () => {
  test('Big5 is recognised', async () => {
    const { marked, files } = await read(fixture('big5.txt'));
    expect(files[0].encoding).toBe('Big5');
    expect(marked[0]).toBe('臨江市的銀行今天宣布，將在下個月開始降低貸款的利率。');
  });

  test('a few characters are too few to tell, which is said and can be overruled', async () => {
    const bytes = new Uint8Array([0xcd, 0xa3, 0xc5, 0xc6]);
    expect((await read(bytes)).problems[0].code).toBe('encoding-unsure');
    expect((await read(bytes, { encoding: 'GBK' })).marked).toEqual(['停牌']);
    await expect(read(bytes, { encoding: 'GBQ' })).rejects.toThrow(/no encoding called GBQ/);
  });

  test('bytes that do not decode are reported', async () => {
    const { problems } = await read(Buffer.from('fine\ncaf\xe9', 'latin1'), { encoding: 'UTF-8' });
    expect(problems).toMatchObject([{ code: 'encoding-damage', line: 2, count: 1 }]);
  });
});

describe('types', () => {
  const rows = jsonl(
    {
      text: '临江大学',
      label: [
        [0, 4, 'ORG'],
        [0, 2, 'LOC'],
      ],
    },
    { text: '东浦县 ', label: [[0, 4, 'loc']] },
  );

  test('names that differ only in case are pointed out', async () => {
    expect((await read(rows)).problems.at(-1)).toMatchObject({ types: ['LOC', 'loc'] });
  });

  test('are merged and dropped before overlaps are resolved', async () => {
    const { marked, problems } = await read(rows, { types: { ORG: '', loc: 'LOC' } });
    expect({ marked, problems }).toEqual({
      marked: ['[临江](LOC)大学', '[东浦县](LOC) '],
      problems: [],
    });
  });
});
