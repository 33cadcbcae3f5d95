import { describe, expect, test } from 'vitest';
import { file, fixture, jsonl, marked, read } from '../corpus/testing/corpus.ts';
import { scratchModel } from '../model-files/scratch.ts';
import { memoryStore } from '../store/memory.ts';
import {
  deleteCorpus,
  deleteUnfinishedImports,
  importCorpus,
  listCorpora,
  loadSplits,
  openCorpus,
} from './corpus-library.ts';
import { countMatches, exportCorpus, exportProblems, readPage } from './corpus-views.ts';
import { TokenCheck } from './health-tokens.ts';

const row = (text, ...label) => ({ text, label });
const manyRows = jsonl(
  ...Array.from({ length: 12_000 }, (_, n) =>
    row(`Borr (${n}) left`, [0, 4, n % 1000 ? 'PER' : 'ORG']),
  ),
);

async function stored(...files) {
  const store = memoryStore();
  const summary = await importCorpus(store, { id: 'a', files, options: {} });
  return { store, summary, corpus: await openCorpus(store, 'a') };
}

describe('a corpus of several chunks', async () => {
  const { store, corpus } = await stored(file('many.jsonl', manyRows));
  const page = async (search, type, start, end) =>
    readPage(corpus, { search, type }, await countMatches(corpus, { search, type }), {
      start,
      end,
    });

  test('comes back whole for training', async () => {
    expect(corpus.chunkSizes.length).toBeGreaterThan(2);
    const { train, dev, test } = await loadSplits(store, 'a', 1);
    expect([train.length, dev.length, test.length]).toEqual([7200, 2400, 2400]);
  });

  test('gives pages across chunks', async () => {
    const [edge] = corpus.chunkSizes;
    const { matches, documents } = await page('', '', edge - 1, edge + 1);
    expect([matches, ...documents.map(({ line }) => line)]).toEqual([12_000, edge, edge + 1]);
  });

  test('is searched literally, and by type', async () => {
    expect((await page('borr (11999)', '', 0, 10)).documents.map(marked)).toEqual([
      '[Borr](PER) (11999) left',
    ]);
    expect(await page('', 'ORG', 11, 20)).toMatchObject({
      matches: 12,
      documents: [{ line: 11_001 }],
    });
  });
});

describe('the library', () => {
  test('keeps the files, to read them again with other options', async () => {
    const { store, corpus } = await stored(
      file('a.bio', 'Borr B-PER\n'),
      file('b.bio', 'Quay B-LOC\n'),
    );
    await importCorpus(store, {
      id: 'a',
      files: corpus.sources,
      options: { types: { LOC: 'PER' } },
    });
    expect(await listCorpora(store)).toMatchObject([
      { health: { types: [{ label: 'PER', count: 2 }] } },
    ]);
  });

  test('loses nothing to an import that fails or is cancelled', async () => {
    const { store } = await stored(file('a.bio', 'Borr B-PER\n'));
    const before = await store.keys('');
    const controller = new AbortController();
    const large = { id: 'a', files: [file('many', manyRows)], options: {} };
    await expect(
      importCorpus(store, large, controller.signal, (share) => share > 0.8 && controller.abort()),
    ).rejects.toThrow(/abort/);
    await expect(importCorpus(store, { ...large, files: [file('empty', '')] })).rejects.toThrow(
      /no text/,
    );
    expect(await store.keys('')).toEqual(before);
    expect((await loadSplits(store, 'a', 1)).train.map(marked)).toEqual(['[Borr](PER)']);
  });

  test('frees what a closed tab left, and what is deleted', async () => {
    const { store } = await stored(file('a.bio', 'Borr B-PER\n'));
    const before = await store.keys('');
    await store.set('corpora/b#1-0', new Blob(['left over']));
    await deleteUnfinishedImports(store);
    expect(await store.keys('')).toEqual(before);
    await deleteCorpus(store, 'a');
    expect(await store.keys('')).toEqual([]);
    await expect(loadSplits(store, 'a', 1)).rejects.toThrow(/no longer stored/);
  });

  test('exports given splits as a zip that reads back the same', async () => {
    const { corpus } = await stored(file('train', 'Borr B-PER\n'), file('test', 'Quay B-LOC\n'));
    const { name, blob } = await exportCorpus(corpus, 'label-studio');
    const again = await read(blob, {}, name);
    expect(again.marked).toEqual(['[Borr](PER)', '[Quay](LOC)']);
    expect(again.files.map(({ split }) => split)).toEqual(['train', 'test']);
  });

  test('exports every problem, not only those it shows', async () => {
    const { corpus, summary } = await stored(
      file('a', jsonl(row('Borr', [0, 4, 'PER']), ...Array(150).fill(row('')))),
    );
    const lines = (await (await exportProblems(corpus)).blob.text()).trim().split('\r\n');
    expect([summary.problemCount, summary.firstProblems.length, lines.length]).toEqual([
      150, 100, 151,
    ]);
    expect(lines.at(-1)).toBe('a,151,The row is left out: the text is empty.');
  });
});

describe('health', () => {
  test('finds each kind of fault once', async () => {
    const { summary } = await stored(
      file(
        'train',
        jsonl(
          row('临江大学开学', [0, 4, 'ORG'], [0, 2, 'LOC']),
          row('青梧下调利率', [0, 2, 'ORG']),
          row('青梧下调利率', [0, 2, 'LOC']),
        ),
      ),
      file('test', jsonl(row('临江大学开学', [0, 4, 'ORG']))),
    );
    const { findings, ...figures } = summary.health;
    expect(figures).toMatchObject({
      documents: 4,
      entities: 4,
      language: 'zh',
      lengths: [{ upTo: 8, count: 4 }],
    });
    expect(findings).toMatchObject([
      { code: 'texts-in-two-splits', count: 1, examples: ['"临江大学开学" (test, line 1)'] },
      { code: 'conflicting-duplicates', count: 1, examples: ['"青梧下调利率" (train, line 3)'] },
      { code: 'inconsistent-strings', count: 1, examples: ['青梧 (ORG and LOC)'] },
      { code: 'overlapping-spans', count: 1 },
      { code: 'rare-types', count: 2 },
      { code: 'duplicate-texts', count: 2 },
    ]);
  });

  test('finds nothing in a large clean corpus but its one inconsistency', async () => {
    const { summary } = await stored(file('many', manyRows));
    expect(summary.health.findings.map(({ code }) => code)).toEqual(['inconsistent-strings']);
  });

  test('reports boundaries inside a token', async () => {
    const check = new TokenCheck();
    await check.add(
      (await read(jsonl(...Array(20).fill(row('Borrley left', [0, 4, 'PER']))))).documents,
    );
    expect(await check.report()).toMatchObject({
      tokenizer: 'scratch',
      findings: [{ code: 'boundaries-in-tokens', count: 20, examples: ['Borr (PER)'] }],
    });
  });

  test("reports what a model's vocabulary lacks", async () => {
    const model = await scratchModel(['田食品落户临江市']);
    const check = new TokenCheck('tiny', model.tokenizer);
    await check.add((await read(fixture('cases/zh-invisible-chars.jsonl'))).documents.slice(2));
    expect((await check.report()).findings).toMatchObject([
      { code: 'unknown-tokens', count: 4, inEntities: 1, examples: ['“', '𠮷', '”'] },
    ]);
  });
});
