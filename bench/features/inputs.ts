// Generated corpora in every format. The same size always gives the same files.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';
import writeWorkbook from 'write-excel-file/node';
import { writeZip } from '../../src/model-files/zip.ts';
import { randomStream } from '../../src/recipe/random.ts';

interface Row {
  text: string;
  entities: { start: number; end: number; label: string; text: string }[];
}

const NAME_LENGTH = 4;
const TYPES = ['ORG', 'LOC'];

/** Low numbers are likelier, as words are. */
const skewed = (random: () => number, count: number): number => Math.floor(count ** random());

/** Chinese-looking headlines of 18 to 54 characters, with two names each. */
function headlines(count: number): Row[] {
  const random = randomStream(count);
  const characters = (length: number): string =>
    String.fromCharCode(...Array.from({ length }, () => 0x4e00 + skewed(random, 4000)));
  const names = Array.from({ length: 5000 }, () => characters(NAME_LENGTH));
  return Array.from({ length: count }, () => {
    let text = '';
    const entities = TYPES.map((label) => {
      const name = names[skewed(random, names.length)];
      const start = (text += characters(5 + 19 * random())).length;
      return { start, end: (text += name).length, label, text: name };
    });
    return { text, entities };
  });
}

function sentences(count: number): string {
  const random = randomStream(count);
  const word = (): string =>
    (skewed(random, 100_000) * 37).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit]);
  const sentence = (): string => Array.from({ length: 10 + 30 * random() }, word).join(' ');
  return Array.from({ length: count }, () => `${sentence()}.\n`).join('');
}

const tagsOf = ({ text, entities }: Row): string[] =>
  [...text].map((_, at) => {
    const entity = entities.find(({ start, end }) => start <= at && at < end);
    return entity ? `${at === entity.start ? 'B' : 'I'}-${entity.label}` : 'O';
  });

const lines = (count: number, line: (row: Row, index: number) => string): string =>
  `${headlines(count).map(line).join('\n')}\n`;

const grid = (count: number): string[][] => [
  ['mid', 'x', 'y'],
  ...headlines(count).map(({ text, entities }, row) => [
    `m${row}`,
    text,
    entities.map((entity) => entity.text).join(),
  ]),
];

const FILES = {
  'english.txt': sentences,
  'chinese.txt': (count) => lines(count, ({ text }) => text),
  'spans.jsonl': (count) => lines(count, (row) => JSON.stringify(row)),
  'tags.jsonl': (count) =>
    lines(count, (row) => JSON.stringify({ tokens: [...row.text], ner_tags: tagsOf(row) })),
  'tokens.conll': (count) =>
    lines(count, (row) =>
      tagsOf(row)
        .map((tag, at) => `${row.text[at]} ${tag}\n`)
        .join(''),
    ),
  'label-studio.json'(count) {
    const tasks = headlines(count).map(({ text, entities }, id) => {
      const result = entities.map(({ label, ...span }) => ({
        type: 'labels',
        value: { ...span, labels: [label] },
      }));
      return { id, data: { text }, annotations: [{ result }] };
    });
    return JSON.stringify(tasks, null, 1);
  },
  'strings.csv': (count) =>
    grid(count)
      .map(([id, text, names]) => `${id},${text},"${names}"\n`)
      .join(''),
  'strings.xlsx': (count) => writeWorkbook(grid(count)).toBuffer(),
  'strings.parquet'(count) {
    const [names, ...rows] = grid(count);
    const columnData = names.map((name, at) => ({ name, data: rows.map((row) => row[at]) }));
    return new Uint8Array(parquetWriteBuffer({ columnData }));
  },
  async 'brat.zip'(count) {
    const files = headlines(count).flatMap(({ text, entities }, row): [string, Blob][] => [
      [`${row}.txt`, new Blob([text])],
      [
        `${row}.ann`,
        new Blob(
          entities.map(
            ({ start, end, label, text }, at) => `T${at + 1}\t${label} ${start} ${end}\t${text}\n`,
          ),
        ),
      ],
    ]);
    return new Uint8Array(await (await writeZip(new Map(files))).arrayBuffer());
  },
} satisfies Record<string, (count: number) => string | Uint8Array | Promise<Uint8Array>>;

export type CorpusName = keyof typeof FILES;

/** Writes a corpus of `count` documents into the folder, and gives its path. */
export async function writeCorpus(
  folder: string,
  name: CorpusName,
  count: number,
): Promise<string> {
  const path = join(folder, name);
  await writeFile(path, await FILES[name](count));
  return path;
}
