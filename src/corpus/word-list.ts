// Word lists: a word a row, with or without a column of entity types.
import type { InputFile } from '../recipe/corpus.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import type { WordList } from '../recipe/review.ts';
import { toBlob } from './content.ts';
import { splitCells } from './formats/delimited.ts';
import { best, excerpt, share, UNNAMED_TYPE } from './reader.ts';
import { structured } from './table/literal.ts';
import { NAMES } from './table/names.ts';
import { cellText, isRecord } from './table/table.ts';
import { CJK } from './tags.ts';
import { openText, readWhole, splitLines, withoutLineEnd } from './text.ts';
import { fileProblem, unpack, type UnpackedFile } from './unpack.ts';

/** A row's place in the list is its line. */
type Grid = string[][];

const LONGEST_WORD = 200;
const MOST_TYPES = 200;
const HEADER_SEARCH_ROWS = 20;
const SAMPLE_ROWS = 2000;
const DELIMITERS = ['\t', ',', ';', '|', '，'];
const WORD_COLUMN = /^(words|terms?|phrases?|pattern|entities|names|词|词语|词条|名称|实体名称?)$/i;
/** As in `New York LOC`, or `北京 3 ns`. */
const SPACED_TYPE = new RegExp(`^(\\S*[${CJK}]) +(?:\\d+ +)?(\\S+)$|^(.+) ([A-Z][A-Z_]{2,})$`, 'u');

const namesWords = (cell: string): boolean => NAMES.quote.test(cell) || WORD_COLUMN.test(cell);
const namesTypes = (cell: string): boolean => NAMES.type.test(cell) || /^(标签|types)$/i.test(cell);

/** A list of words or rows, a list of records, or each type with its words, or each word with its type. */
function jsonGrid(value: unknown): Grid {
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, item]) =>
      Array.isArray(item) ? item.map((word) => [cellText(word), key]) : [[key, cellText(item)]],
    );
  const items = [value].flat();
  if (!isRecord(items[0])) return items.map((item) => [item].flat().map(cellText));
  const names = Object.keys(items[0]);
  return [names, ...items.map((item) => names.map((name) => cellText(Object(item)[name])))];
}

function textGrid(text: string): Grid {
  const whole = structured(text);
  if (typeof whole === 'object') return jsonGrid(whole);
  const lines = splitLines(text).map(withoutLineEnd);
  const filled = lines.filter((line) => line.trim());
  const sample = filled.slice(0, SAMPLE_ROWS);
  if (sample.every((line) => isRecord(structured(line)))) return jsonGrid(filled.map(structured));

  const splitters = [
    ...DELIMITERS.map((delimiter) => (line: string) => splitCells(line, delimiter)),
    (line: string) => SPACED_TYPE.exec(line.trim())?.slice(1).filter(Boolean) ?? [line],
  ];
  const regularity = (split: (line: string) => string[]): number =>
    share(sample, (line) => split(line).length > 1);
  const split = best(splitters, regularity)!;
  // A name may hold a comma, so it takes most rows to make a second column.
  return lines.map(regularity(split) > 0.6 ? split : (line) => splitCells(line, '\t'));
}

async function gridsOf({ name, content, kind }: UnpackedFile): Promise<Grid[]> {
  if (kind !== 'xlsx')
    return [textGrid(await readWhole(await openText(name, content, undefined, () => {})))];
  const { readSheets } = await import('./formats/xlsx.ts');
  return (await readSheets(toBlob(content))).map(({ grid }) =>
    grid.map(({ cells }) => cells.map(cellText)),
  );
}

/** By their names; or else of the first two that are not numbers, the types are the less varied. */
function findColumns(grid: Grid): { header: number; word: number; type?: number } {
  const top = grid.slice(0, HEADER_SEARCH_ROWS);
  const first = top.findIndex((cells) => cells.some(Boolean));
  const header = top.findIndex(
    (cells, row) => cells.some(namesWords) && (row === first || cells.some(namesTypes)),
  );
  const body = grid.slice(header + 1, SAMPLE_ROWS).filter((cells) => cells.some(Boolean));
  const width = Math.max(0, ...body.map(({ length }) => length));
  const columns = [...Array(width).keys()].filter(
    (column) => share(body, (cells) => /[^\d.]/.test(cells[column] ?? '')) > 0.5,
  );
  if (header >= 0) {
    const [word, type] = [namesWords, namesTypes].map((test) => top[header].findIndex(test));
    return { header, word, type: type < 0 ? undefined : type };
  }
  const variety = (column: number): number => new Set(body.map((cells) => cells[column])).size;
  const [word = 0, type] = columns.slice(0, 2).sort((a, b) => variety(b) - variety(a));
  const named = type !== undefined && namesTypes(top[first]?.[type] ?? '');
  return { header: named ? first : header, word, type };
}

/** Words without a type take their file's name as one. Every row ends as a word or as a problem. */
export async function readWordList(inputs: InputFile[]): Promise<WordList> {
  const { files, problems } = await unpack(inputs);
  const labels = new Map<string, string>();
  const spellings = new Map<string, string>();

  /** Names that differ only in letter case are one type, spelt as it first was. */
  function typeNamed(name = ''): string {
    const clean = name.normalize('NFKC');
    if (!spellings.has(clean.toLowerCase())) spellings.set(clean.toLowerCase(), clean);
    return spellings.get(clean.toLowerCase())!;
  }

  function add(cellsByRow: Grid, file: string): void {
    const grid = cellsByRow.map((cells) => cells.map((cell) => cell.trim()));
    const columns = findColumns(grid);
    const fileType = file.replace(/^.*\/|\.\w+$/g, '') || UNNAMED_TYPE;
    grid.forEach((cells, row) => {
      if (row === columns.header || !cells.some(Boolean)) return;
      const report = (problem: Problem): unknown =>
        problems.push({ ...problem, file, line: row + 1 });
      const text = excerpt(cells.join(' ').trim());
      if (row < columns.header) return report({ code: 'above-header', text });
      const word = cells[columns.word];
      const label = typeNamed(columns.type === undefined ? fileType : cells[columns.type]);
      if (!word || !label || word.length > LONGEST_WORD)
        return report({ code: 'word-left-out', text, limit: LONGEST_WORD });
      const kept = labels.get(word) ?? label;
      labels.set(word, kept);
      if (kept !== label) report({ code: 'word-with-two-types', word, kept, other: label });
    });
  }

  for (const file of files) {
    const grids = await gridsOf(file).catch((error) => refuse(fileProblem(error, file.name)));
    for (const grid of grids) add(grid, file.name);
  }
  if (labels.size === 0) refuse(problems[0] ?? { code: 'word-list-empty' });
  const types = [...new Set(labels.values())];
  if (types.length > MOST_TYPES)
    refuse({ code: 'word-list-types', types: types.length, example: excerpt(types[1]) });
  return { entries: [...labels].map(([word, label]) => ({ word, label })), problems };
}
