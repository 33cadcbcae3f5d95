import { describe, expect, test } from 'vitest';
import { cases, fixture, read } from './testing/corpus.ts';

const readCase = (name, options?) => read(fixture(`cases/${name}`), options, name);
const withDocuments = Object.keys(cases).filter((name) => cases[name].documents);

describe('cases with known results', () => {
  test.each(withDocuments)('%s', async (name) => {
    const { json, messages } = await readCase(name);
    expect(json).toEqual(cases[name].documents);
    if (!cases[name].problem) expect(messages).toEqual([]);
  });

  test('rows that cannot be converted are listed by line, id and reason', async () => {
    const { messages, files } = await readCase('seed-titles-bad-rows.csv');
    expect(messages).toEqual([
      expect.stringMatching(/line 3: Row m002 .*青梧银行股份有限公司 is not in the text/),
      expect.stringMatching(/line 4: Row m003 .*the text is empty/),
      expect.stringMatching(/line 5: Row m004 .*临江大学 and 大学城建集团 cross each other/),
    ]);
    expect(files[0]).toMatchObject({ documents: 2, rowsLeftOut: 3 });
  });

  test('a nested span is reported, and a repeated one is not', async () => {
    expect((await readCase('overlapping-spans.jsonl')).messages).toEqual([
      'overlapping-spans.jsonl, line 1: 临江 (LOC) lies inside 临江大学附属医院 (ORG) and is left out.',
    ]);
  });

  test('a labelled file without entities says so', async () => {
    expect((await readCase('no-entities.bio')).messages[0]).toMatch(/2 sentences and no entities/);
  });

  test('numbered tags ask for their names, and load with them', async () => {
    await expect(readCase('hf-integer-tags.jsonl')).rejects.toThrow(
      /ner_tags holds numbers \(0, 3, 4, 5, 6\) without names.*label names/,
    );
    const labelNames = ['O', 'B-PER', 'I-PER', 'B-ORG', 'I-ORG', 'B-LOC', 'I-LOC'];
    expect((await readCase('hf-integer-tags.jsonl', { labelNames })).marked).toEqual([
      '[Tarnwick Mills](ORG) opened in [Marlow Quay](LOC)',
      'Rain is expected',
    ]);
  });

  test('the detected encoding is shown', async () => {
    expect((await readCase('seed-titles-gbk.csv')).files[0].encoding).toBe('GB18030');
  });

  test.each([
    ['seed-titles.xlsx', 'seed-titles.csv'],
    ['seed-titles.parquet', 'seed-titles.csv'],
    ['zh-digits-latin.xlsx', 'zh-digits-latin.bio'],
  ])('%s reads as %s does', async (name, original) => {
    expect((await read(fixture(name))).json).toEqual(cases[original].documents);
  });

  test('Parquet from Hugging Face brings its own label names', async () => {
    const { marked } = await read(fixture('class-labels.parquet'));
    expect(marked[0]).toBe('[Tarnwick Mills](ORG) opened in [Marlow Quay](LOC)');
  });
});
