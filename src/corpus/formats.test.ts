import { describe, expect, test } from 'vitest';
import { file, jsonl, read, readFiles } from './testing/corpus.ts';

const [FIRST, SECOND] = ['Ada Quill met Borr in Marlow Quay', 'Rain is expected'];
const EXPECTED = ['[Ada Quill](PER) met [Borr](PER) in [Marlow Quay](LOC)', SECOND];
const SPANS = [
  [0, 9, 'PER'],
  [14, 18, 'PER'],
  [22, 33, 'LOC'],
] as const;
const BIO = 'B-PER I-PER O B-PER O B-LOC I-LOC';

const spans = (shape) =>
  SPANS.map(([start, end, label]) => shape({ start, end, label, text: FIRST.slice(start, end) }));
const both = (record) => [record(FIRST, spans), record(SECOND, () => [])];
const quoted = (value) => `"${JSON.stringify(value).replaceAll('"', '""')}"`;
const tokenLines = (tags, line = (token, tag) => `${token} ${tag}`, between = '\n\n') =>
  [
    [FIRST, tags],
    [SECOND, 'O O O'],
  ]
    .map(([text, tags], sentence) =>
      text
        .split(' ')
        .map((token, index) => line(token, tags.split(' ')[index], index, sentence))
        .join('\n'),
    )
    .join(between);
const labelStudio = ({ label, ...span }) => ({ ...span, labels: [label] });
const result = (span) => ({ from_name: 'label', type: 'labels', value: labelStudio(span) });
const triple = ({ start, end, label }) => [start, end, label];
const spacy = both((text, spans) => [text, { entities: spans(triple) }]);
const doccano = both((text, spans) => ({ text, label: spans(triple) }));

const SAME_CORPUS = {
  BIO: tokenLines(BIO),
  IOB1: tokenLines('I-PER I-PER O I-PER O I-LOC I-LOC'),
  BIOES: tokenLines('B-PER E-PER O S-PER O B-LOC E-LOC'),
  BILOU: tokenLines('B-PER L-PER O U-PER O B-LOC L-LOC'),
  underscores: tokenLines(BIO.replaceAll('-', '_')),
  'lower-case prefixes': tokenLines('b-PER i-PER o b-PER o b-LOC i-LOC'),
  suffixes: tokenLines('PER-B PER-I O PER-B O LOC-B LOC-I'),
  'bare types': tokenLines('PER PER O PER O LOC LOC'),
  'tag first': tokenLines(BIO, (token, tag) => `${tag}\t${token}`),
  'CoNLL-2003': `-DOCSTART- -X- O O\n\n${tokenLines(BIO, (token, tag) => `${token} NN B-NP ${tag}`)}`,
  'numbered tokens and comments': `# text = ${FIRST}\n${tokenLines(BIO, (token, tag, index) => `${index + 1}\t${token}\t${tag}\t-`)}`,
  'tokens saved by a spreadsheet': `Word;Tag\n${tokenLines(BIO, (token, tag) => `"${token}";${tag}`, '\n;\n')}`,
  'sentence numbers': `Sentence #,Word,POS,Tag\n${tokenLines(BIO, (token, tag, index, sentence) => `${index ? '' : `Sentence: ${sentence}`},${token},NN,${tag}`, '\n')}`,
  'Hugging Face': jsonl(
    { tokens: FIRST.split(' '), chunk_tags: Array(7).fill('B-NP'), ner_tags: BIO.split(' ') },
    { tokens: SECOND.split(' '), chunk_tags: Array(3).fill('B-NP'), ner_tags: ['O', 'O', 'O'] },
  ),
  'pairs of token and tag': JSON.stringify(
    tokenLines(BIO)
      .split('\n\n')
      .map((lines) => lines.split('\n').map((line) => line.split(' '))),
  ),
  'NumPy lists in CSV': `tokens,tags\n['${FIRST.replaceAll(' ', "' '")}'],['${BIO.replaceAll(' ', "' '")}']\n['Rain' 'is' 'expected'],['O' 'O' 'O']`,
  'a sentence and its tags': `text_a\tlabel\n${FIRST}\t${BIO}\n${SECOND}\tO O O`,
  doccano: jsonl(...doccano),
  'doccano with relations': jsonl(
    ...both((text, spans) => ({
      text,
      relations: [],
      entities: spans(({ start, end, label }) => ({
        id: 1,
        start_offset: start,
        end_offset: end,
        label,
      })),
    })),
  ),
  Prodigy: jsonl(
    ...both((text, spans) => ({
      text,
      tokens: [{ text: 'x', start: 0, end: 1 }],
      spans: spans((span) => span),
      answer: 'accept',
    })),
  ),
  spaCy: JSON.stringify(spacy, null, 2),
  'spaCy, one a line': jsonl(...spacy),
  'spaCy in a wrapper': JSON.stringify({ classes: ['PER', 'LOC'], annotations: spacy }),
  'spaCy as Python prints it': `[('${FIRST}', {'entities': [(0, 9, 'PER'), (14, 18, 'PER'), (22, 33, 'LOC')]}),\n ('${SECOND}', {'entities': []})]`,
  CLUENER: jsonl(
    {
      text: FIRST,
      label: {
        PER: { 'Ada Quill': [[0, 8]], Borr: [[14, 17]] },
        LOC: { 'Marlow Quay': [[22, 32]] },
      },
    },
    { text: SECOND, label: {} },
  ),
  CMeEE: JSON.stringify(
    both((text, spans) => ({
      text,
      entities: spans(({ start, end, label, text }) => ({
        start_idx: start,
        end_idx: end - 1,
        type: label,
        entity: text,
      })),
    })),
  ),
  'inclusive ends, unquoted': jsonl(
    ...both((text, spans) => ({
      text,
      label: spans(({ start, end, label }) => [start, end - 1, label]),
    })),
  ),
  'Label Studio': JSON.stringify(
    both((text, spans) => ({
      data: { body: text },
      predictions: [{ result: [result({ start: 0, end: 3, label: 'X' })] }],
      annotations: [{ result: [...spans(result), { from_id: 'a', to_id: 'b', type: 'relation' }] }],
    })),
  ),
  'Label Studio CSV': `annotation_id,id,label,text\r\r\n1,1,${quoted(spans(labelStudio))},${FIRST}\r\r\n2,2,,${SECOND}\r\r\n`,
  'ClickHouse JSON': JSON.stringify(
    { meta: [{ name: 'a' }, { name: 'b' }, { name: 'c' }], data: doccano, rows: 2 },
    null,
    '\t',
  ),
  'pandas columns': JSON.stringify({ text: { 0: FIRST, 1: SECOND }, label: { 0: SPANS, 1: [] } }),
  'indented records in a row': doccano.map((record) => JSON.stringify(record, null, 2)).join('\n'),
  'a column for each type': `id,Sentence,PER,LOC\n1,${FIRST},Ada Quill; Borr,Marlow Quay\n2,${SECOND},,`,
  'strings by type': jsonl(
    { input: FIRST, output: { PER: ['Borr', 'Ada Quill'], LOC: 'Marlow Quay' } },
    { input: SECOND, output: {} },
  ),
  'typed strings': jsonl(
    ...both((text, spans) => ({
      text,
      entities: spans(({ text, label }) => ({ text, type: label })),
    })),
  ),
  'a row for each span': `text,start,end,label\n${SPANS.map((span) => `${FIRST},${span}\n`).join('')}${SECOND},,,`,
  'a row for each string': `text,entity,type\n${spans(({ text, label }) => `${FIRST},${text},${label}\n`).join('')}${SECOND},,`,
};

const RESAVED = {
  'as it is': (text) => text,
  'CRLF and a byte-order mark': (text) => `\ufeff${text.replace(/\r*\n/g, '\r\n')}`,
  'CR and empty rows': (text) => `\r${text.replace(/\r*\n/g, '\r')}\r\r \r`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

describe.each(Object.keys(SAME_CORPUS))('%s', (format) => {
  test.each(Object.keys(RESAVED))('%s', async (way) => {
    const { marked, messages } = await read(RESAVED[way](SAME_CORPUS[format]));
    expect({ marked, messages }).toEqual({ marked: EXPECTED, messages: [] });
  });
});

describe('token per line', () => {
  test('a position after each character is not text', async () => {
    const { marked } = await read('临0\tB-GPE.NAM\n江1\tI-GPE.NAM\n20\tO\n月10\tO\n');
    expect(marked).toEqual(['[临江](GPE.NAM)2月']);
  });

  test('#, a space and a quote can be tokens, and a type can hold a space', async () => {
    const { marked } = await read(
      '# O\n#go O\n" O\nleft B-Body Part\narm I-Body Part\n  O\nis O\nup O\nnow O',
    );
    expect(marked).toEqual(['# #go " [left arm](Body Part) is up now']);
  });

  test('a line without a tag costs its sentence, not the file', async () => {
    const { marked, messages } = await read(`${tokenLines(BIO)}\n\nBorr B-PER\nleft\nearly O\n`);
    expect(marked).toEqual(EXPECTED);
    expect(messages).toEqual([expect.stringMatching(/line 14: .*"left" has no valid tag/)]);
  });

  test('a title is reported', async () => {
    const { marked, problems } = await read(`Exported in the spring\n\n${tokenLines(BIO)}`);
    expect(marked).toEqual(EXPECTED);
    expect(problems).toMatchObject([{ code: 'above-header', line: 1 }]);
  });
});

describe('plain text', () => {
  test.each([
    ['Well, it rained.', 'Still, we went.', 'Later, it cleared.'],
    ['[微笑]今天很好', '{不是}数据', '你好,世界'],
    ['Vitamin B', 'Size M', 'Plan B'],
    ['[1] A first note', '[2] A second'],
    ['The café is open on the weekend and the people are there'],
  ])('%s is not taken for another format', async (...lines) => {
    const { marked, files } = await read(lines.join('\n'));
    expect(marked).toEqual(lines);
    expect(files[0].format).toBe('plain text');
  });
});

describe('brat', () => {
  const text = '𠮷田食品落户\n临江\n市，青梧银行祝贺';
  const annotations =
    'T1\tORG 0 4\t𠮷田食品\nR1\tIn Arg1:T1 Arg2:T2\nT2\tLOC 7 9;10 11\t临江 市\nT3\tORG 0 2;14 16\t𠮷田 银行\n';

  test('joins pieces across a line break and reports others', async () => {
    const { marked, problems } = await readFiles([file('a.txt', text), file('a.ann', annotations)]);
    expect(marked).toEqual(['[𠮷田食品](ORG)落户\n[临江\n市](LOC)，青梧银行祝贺']);
    expect(problems).toMatchObject([{ code: 'span-in-pieces' }]);
  });

  test('survives a text whose line ends were converted', async () => {
    const files = [file('a.txt', text.replaceAll('\n', '\r\n')), file('a.ann', annotations)];
    expect((await readFiles(files)).marked).toEqual([
      '[𠮷田食品](ORG)落户\n[临江\n市](LOC)，青梧银行祝贺',
    ]);
  });

  test('annotations alone ask for their text', async () => {
    await expect(read(annotations, {}, 'a.ann')).rejects.toThrow(/no \.txt file/);
  });
});
