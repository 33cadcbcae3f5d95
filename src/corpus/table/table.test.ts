import { describe, expect, test } from 'vitest';
import { jsonl, read } from '../testing/corpus.ts';

const TABLE =
  'mid,x,y\n1,澜星科技收购禾川物流,澜星科技、禾川物流\n2,今日两市小幅回落,\n3,青梧银行下调利率,青梧银行\n';
const EXPECTED = [
  '[澜星科技](ENT)收购[禾川物流](ENT)',
  '今日两市小幅回落',
  '[青梧银行](ENT)下调利率',
];
const csv = (content, options?) => read(content, options, 'data.csv');
const places = ({ problems }) => problems.map(({ code, line }) => `${code} ${line}`);

describe('a table as people save it', () => {
  test.each(
    Object.entries({
      semicolons: TABLE.replaceAll(',', ';'),
      'spaces before quotes': TABLE.replaceAll(',', ', ').replace(
        '澜星科技、禾川物流',
        '"澜星科技, 禾川物流"',
      ),
      'spaces after commas': TABLE.replaceAll(',', ', '),
      'capitals and spaces in the header': TABLE.replace('mid,x,y', 'MID ,X ,Y '),
      'unfamiliar names': TABLE.replace('mid,x,y', 'nr,headline_zh,ENT'),
      'no header': TABLE.replace('mid,x,y\n', ''),
      'a title and empty rows': `Export,,\n,,\n${TABLE},,\n`,
      "Excel's separator line": `sep=,\n${TABLE}`,
      'a separator after each row': TABLE.replaceAll('\n', ',\n'),
      'trimmed tabs': TABLE.replaceAll(',', '\t').replace('\t\n', '\n'),
      'spaces between strings': TABLE.replace('、', ' '),
      'Python lists': TABLE.replace('澜星科技、禾川物流', `"['澜星科技', '禾川物流']"`).replace(
        ',\n',
        ',[]\n',
      ),
      'a word for nothing': TABLE.replace(',\n', ',\\N\n'),
    }),
  )('%s', async (_, content) => {
    expect((await csv(content)).marked).toEqual(EXPECTED);
  });

  test('a stray quote or comma costs at most its own row, and lines stay right', async () => {
    const corpus = await csv(
      `${TABLE}4,"云杉食品停产,云杉食品\n5,"两行\n的云杉",云杉\n6,涨了,又跌了,青梧银行\n7,半行\n`,
    );
    expect(corpus.marked.slice(3)).toEqual(['"[云杉食品](ENT)停产', '两行\n的[云杉](ENT)']);
    expect(places(corpus)).toEqual(['ragged-row 8', 'ragged-row 9']);
  });

  test('in TSV, stray quotes in two rows do not join them', async () => {
    const { marked } = await read('x\ty\n"Borr left\tBorr\nQuill said no"\tQuill\n');
    expect(marked).toEqual(['"[Borr](ENT) left', '[Quill](ENT) said no"']);
  });

  test('records and characters that straddle chunks come out whole', async () => {
    const text = `青梧银行${'很长的一行\r\n'.repeat(40)}完`;
    const { documents } = await csv(`x,y\r\n${`"${text}",青梧银行\r\n`.repeat(1200)}`);
    expect(documents.filter((document) => document.text === text)).toHaveLength(1200);
    expect(documents.at(-1).line).toBe(2 + 1199 * 41);
  });

  test('one column keeps its commas', async () => {
    expect((await csv('text\n"Well, it rained"\nStill, we went\n')).marked).toEqual([
      'Well, it rained',
      'Still, we went',
    ]);
  });

  test('columns can be chosen, and a wrong name lists the right ones', async () => {
    const table = 'a,b,c\n青梧银行下调利率,青梧银行,利率\n';
    const options = { textColumns: ['A'], entityColumns: ['c'] };
    expect((await csv(table, options)).marked).toEqual(['青梧银行下调[利率](c)']);
    await expect(csv(TABLE, { textColumns: ['body'] })).rejects.toThrow(/Choose from: mid, x, y/);
  });

  test('labels that are not entities are mentioned, not used', async () => {
    const corpus = await csv('text,label\nIt was a fine day,positive\nIt rained,negative\n');
    expect(corpus.files[0].labelled).toBe(false);
    expect(corpus.problems).toMatchObject([{ code: 'labels-not-understood', column: 'label' }]);
  });
});

describe('entity strings', () => {
  test.each([
    ['Ann and Anna met Ann.', ['Ann'], '[Ann](ENT) and Anna met [Ann](ENT).'],
    ['TQL科技发布', ['tql科技'], '[TQL科技](ENT)发布'],
    ['青梧（临江）银行', ['青梧(临江)'], '[青梧（临江）](ENT)银行'],
    ['Apple sells an apple', ['Apple'], '[Apple](ENT) sells an apple'],
    ['Borr, Inc. grew', ['Borr, Inc.'], '[Borr, Inc.](ENT) grew'],
  ])('%s', async (x, y, expected) => {
    expect((await read(jsonl({ x, y }))).marked).toEqual([expected]);
  });

  test('a title that holds entities joins the text', async () => {
    const { marked } = await read(
      jsonl({ title: '青梧银行公告', text: '澜星科技获得贷款', y: ['青梧银行', '澜星科技'] }),
    );
    expect(marked).toEqual(['[青梧银行](ENT)公告\n[澜星科技](ENT)获得贷款']);
  });
});

describe('offsets', () => {
  const plain = Array(400).fill({ text: 'Borr left', label: [[0, 4, 'PER']] });

  test.each([
    ['code-points', 6],
    ['utf-16', 8],
  ])('are found to be %s from one late row', async (unit, start) => {
    const late = { text: '🎉🎉 to Marlow Quay now', label: [[start, start + 11, 'LOC']] };
    const { marked, files } = await read(jsonl(...plain, late));
    expect(marked.at(-1)).toBe('🎉🎉 to [Marlow Quay](LOC) now');
    expect(files[0].offsets).toEqual({ unit, end: 'exclusive' });
  });

  test('in Chinese, a name known from other rows shows the unit', async () => {
    const rows = [
      { text: '澜星科技上市', label: [[0, 4, 'ORG']] },
      { text: '🎉恭喜澜星科技上市', label: [[4, 8, 'ORG']] },
    ];
    expect((await read(jsonl(...rows))).marked[1]).toBe('🎉恭喜[澜星科技](ORG)上市');
  });

  test('spans that first appear late are not missed', async () => {
    const rows = [
      ...Array(400).fill({ text: 'Nothing here', annotator: 1 }),
      { ...plain[0], annotator: 1 },
    ];
    expect((await read(jsonl(...rows))).marked.at(-1)).toBe('[Borr](PER) left');
  });

  test("CLUENER's quoted text is checked", async () => {
    const shifted = jsonl({ text: '据悉青梧银行下调利率', label: { ORG: { 青梧银行: [[0, 3]] } } });
    await expect(read(shifted)).rejects.toThrow(/青梧银行 \(ORG, 0 to 3\) does not fit/);
  });

  test('a row that fails is left out, never loaded without entities', async () => {
    const broken = [
      { text: 'Borr', label: [[2, 9, 'PER']] },
      { text: 'Borr', label: [[0, 'PER']] },
      { text: 'Borr', label: 'PER' },
      { text: 'Borr' },
    ];
    const corpus = await read(`${jsonl(...plain.slice(0, 5), ...broken)}{"text": "cut sh`);
    expect(corpus.documents).toHaveLength(5);
    expect(places(corpus)).toEqual([
      'span-misplaced 6',
      'bad-entity 7',
      'bad-entity 8',
      'task-unannotated 9',
      'bad-json 10',
    ]);
  });

  test('records on one line are told apart, and a list that was cut short is reported', async () => {
    const { messages } = await read(
      JSON.stringify([plain[0], { text: '', label: [] }, plain[0]]).slice(0, -1),
    );
    expect(messages).toEqual([
      expect.stringMatching(/Row no\. 2 .*empty/),
      expect.stringMatching(/not a valid JSON/),
    ]);
  });
});

describe('what counts as gold', () => {
  const text = 'Borr left';
  const value = (label) => ({ start: 0, end: 4, labels: [label] });
  const work = (label, more?) => ({ result: [{ from_name: 'ner', value: value(label) }], ...more });
  const tasks = jsonl(
    ...[
      [work('PER'), work('PER')],
      [],
      [{ result: [], was_cancelled: true }],
      [work('PER'), work('ORG')],
      [work('PER'), work('ORG', { ground_truth: true })],
    ].map((annotations) => ({ data: { text }, annotations })),
  );

  test('Label Studio tasks that are unannotated, skipped or disputed are left out', async () => {
    const corpus = await read(tasks);
    expect(corpus.marked).toEqual(['[Borr](PER) left', '[Borr](ORG) left']);
    expect(places(corpus)).toEqual([
      'task-unannotated 2',
      'task-skipped 3',
      'annotators-disagree 4',
    ]);
  });

  test('unless they are asked for', async () => {
    expect((await read(tasks, { keepUnconfirmed: true })).documents).toHaveLength(5);
    expect((await read(tasks, { textOnly: true })).marked).toEqual(Array(5).fill(text));
  });

  test.each([
    [
      'JSON-MIN',
      ['PER', 'ORG'].map((label, index) => ({
        id: 1,
        annotation_id: index,
        text,
        ner: [value(label)],
      })),
      'annotators-disagree',
    ],
    [
      'old doccano',
      [
        {
          text,
          annotations: ['PER', 'ORG'].map((label, user) => ({
            label,
            user,
            start_offset: 0,
            end_offset: 4,
          })),
        },
      ],
      'annotators-disagree',
    ],
    ['Prodigy', [{ text, spans: [value('PER')], answer: 'reject' }], 'task-skipped'],
  ])('so are those of %s', async (_, rows, code) => {
    await expect(read(jsonl(...rows))).rejects.toMatchObject({ problem: { code } });
  });

  test('annotations of one task are compared wherever they stand', async () => {
    const row = (_input_hash, label) => ({
      _input_hash,
      text,
      spans: [value(label)],
      answer: 'accept',
    });
    const corpus = await read(jsonl(row(1, 'PER'), row(2, 'LOC'), row(1, 'ORG'), row(2, 'LOC')));
    expect([corpus.marked, places(corpus)]).toEqual([
      ['[Borr](LOC) left'],
      ['annotators-disagree 1'],
    ]);
  });

  test("old doccano's label numbers take names", async () => {
    const row = jsonl({ text, annotations: [{ label: 12, start_offset: 0, end_offset: 4 }] });
    await expect(read(row)).rejects.toThrow(/numbers \(12\)/);
    expect((await read(row, { labelNames: ['12=PER'] })).marked).toEqual(['[Borr](PER) left']);
  });
});
