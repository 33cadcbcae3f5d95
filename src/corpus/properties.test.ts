import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ProblemError } from '../recipe/problem.ts';
import { tagDecoder } from './tags.ts';
import { cases, fixture, marked, read } from './testing/corpus.ts';
import { writeDocuments } from './write.ts';

const SETTINGS = { seed: 7, numRuns: 60 };
const WORDS = [...'临江𠮷🎉，,"\'=@#[{\\', 'Borr', 'café', 'O', 'B-X', '12', '-3'];
const label = fc.constantFrom('ORG', 'PER.NAM', '地名', 'creative-work');

/** Pieces of text, some of them entities, with any white space between them. */
const piece = fc.record({
  words: fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 }),
  label: fc.option(label, { freq: 2 }),
  gap: fc.constantFrom('', '', ' ', '\t', '\n', '\r\n'),
});
const document = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => {
  let text = '';
  const spans = pieces.flatMap(({ words, label, gap }) => {
    const start = (text += gap).length;
    text += words.join(' ');
    return label ? [{ start, end: text.length, label }] : [];
  });
  return { id: '1', text, spans };
});
const labelled = { id: '0', text: '青梧银行下调利率', spans: [{ start: 0, end: 4, label: 'ORG' }] };
const corpus = fc.array(document, { maxLength: 6 }).map((documents) => [labelled, ...documents]);

const written = (documents, format, isLabelled = true) =>
  text(writeDocuments([documents], format, isLabelled));

async function writeThenRead(documents, format) {
  const result = await read(await written(documents, format));
  expect(result.messages).toEqual([]);
  return result.marked;
}

test.each(['jsonl', 'csv', 'label-studio', 'doccano'])(
  'writing %s and reading it is the identity',
  (format) =>
    fc.assert(
      fc.asyncProperty(corpus, async (documents) => {
        expect(await writeThenRead(documents, format)).toEqual(documents.map(marked));
      }),
      SETTINGS,
    ),
);

test('so is CoNLL, but for white space, which it cannot hold', () => {
  const squeezed = (texts) => texts.map((text) => text.replace(/\s/g, ''));
  return fc.assert(
    fc.asyncProperty(corpus, async (documents) => {
      expect(squeezed(await writeThenRead(documents, 'conll'))).toEqual(
        squeezed(documents.map(marked)),
      );
    }),
    SETTINGS,
  );
});

test.each(['jsonl', 'csv', 'label-studio', 'doccano'])(
  'unlabelled text stays unlabelled in %s',
  async (format) => {
    const content = await written([labelled], format, false);
    expect((await read(content)).files).toMatchObject([{ labelled: false, documents: 1 }]);
  },
);

test('no CSV cell starts as a formula does', async () => {
  const content = await written([{ id: '@a', text: '=1+\n2', spans: [] }], 'csv');
  expect(content).toContain(`"'@a","'=1+\n2"`);
});

test.each(['BIIB', 'BIES', 'BMES', 'BILU'])(
  'spans to %s tags and back is the identity',
  ([first, middle, last, only]) => {
    const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.option(label, { freq: 2 })));
    fc.assert(
      fc.property(runs, (runs) => {
        const tags = [];
        const spans = runs.flatMap(([length, label]) => {
          const places = length === 1 ? only : first + middle.repeat(length - 2) + last;
          const end = tags.push(...[...places].map((place) => (label ? `${place}-${label}` : 'O')));
          return label ? [{ start: end - length, end, label }] : [];
        });
        const tokens = tags.map(() => '字');
        expect(tagDecoder(tokens, tags)(tokens, tags).spans).toEqual(spans);
      }),
      SETTINGS,
    );
  },
);

test('a mutated file gives valid documents or a worded problem', () => {
  const binary = ['seed-titles.xlsx', 'seed-titles.parquet'];
  const names = [...Object.keys(cases).map((name) => `cases/${name}`), ...binary];
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(12),
    fc.constantFrom('', ...'"[]{},:\n\t -9\0\xff', 'null', '[[', '""'),
  );
  return fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...names),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
      async (name, edits) => {
        let content = fixture(name).toString('latin1');
        for (const [place, removed, added] of edits) {
          const at = place % (content.length || 1);
          content = content.slice(0, at) + added + content.slice(at + removed);
        }
        const { documents, problems } = await read(Buffer.from(content, 'latin1'), {}, name).catch(
          (error) => {
            expect(error).toBeInstanceOf(ProblemError);
            return { documents: [], problems: [error.problem] };
          },
        );
        // That code stands for a library's error, so in a text format it would hide a crash of ours.
        if (!binary.includes(name))
          expect(problems.filter(({ code }) => code === 'file-unreadable')).toEqual([]);
        for (const { text, spans } of documents)
          spans.forEach(({ start, end, label }, index) => {
            expect(
              start >= (spans[index - 1]?.end ?? 0) && start < end && end <= text.length && !!label,
            ).toBe(true);
          });
      },
    ),
    { ...SETTINGS, numRuns: 400 },
  );
});
