import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFolder } from '../model-files/testing/folders.ts';
import { readTokenizer } from '../model-files/tokenizer-reading.ts';
import { writeTokenizer } from '../model-files/tokenizer-writing.ts';
import { createTokenizer } from './tokenizer.ts';

const fixtures = join(import.meta.dirname, 'fixtures');

describe.each(readdirSync(fixtures))('%s', async (name) => {
  const folder = await readFolder(join(fixtures, name));
  const definition = await readTokenizer(folder);
  const tokenizer = createTokenizer(definition);
  const expected = JSON.parse(await folder.get('expected.json').text());
  const encodeAll = ({ encode }) =>
    expected.map(({ text }) => {
      const { ids, starts, ends } = encode(text);
      return { text, ids: [...ids], starts: [...starts], ends: [...ends] };
    });

  test("gives the Rust library's ids and offsets", () => {
    expect(encodeAll(tokenizer)).toEqual(expected);
  });

  test('gives them again once written and read back', async () => {
    const reread = await readTokenizer(writeTokenizer(definition, 512));
    expect(encodeAll(createTokenizer(reread))).toEqual(expected);
  });

  test('leaves a literal special token as text', () => {
    const { ids } = tokenizer.encode(Object.values(definition.special).join(' '));
    const { unknown, ...others } = tokenizer.special;
    expect(ids.length).toBeGreaterThan(5);
    for (const id of Object.values(others)) expect(ids).not.toContain(id);
  });

  test('keeps offsets in order and inside any text', () => {
    const inOrder = (text) => {
      const { ids, starts, ends } = tokenizer.encode(text);
      return ids.every(
        (id, at) =>
          id < tokenizer.size &&
          starts[at] <= ends[at] &&
          ends[at] <= text.length &&
          starts[at] >= (starts[at - 1] ?? 0) &&
          ends[at] >= (ends[at - 1] ?? 0),
      );
    };
    const unit = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 1 }),
      fc.constantFrom(' ', 'the', '\ud800', '\u0301', '\u200b', '银', 'nova'),
    );
    fc.assert(fc.property(fc.string({ unit }), inOrder), { seed: 1, numRuns: 300 });
  });

  test('shows a token without its marks', () => {
    const { ids } = tokenizer.encode('the the');
    expect([...ids].map(tokenizer.token).join('')).toBe('thethe');
  });
});
