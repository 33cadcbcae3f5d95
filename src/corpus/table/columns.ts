// Guesses which columns hold the text and which the entities, from a sample of rows.
import type { ReadOptions } from '../../recipe/corpus.ts';
import { refuse } from '../../recipe/problem.ts';
import { guessSeparator, isInText, splitStrings } from '../entity-strings.ts';
import { best, convertRow, isProblem, share } from '../reader.ts';
import { areBareTypes, isNumber, isTag } from '../tags.ts';
import { annotationsIn, listsResults } from './annotations.ts';
import { structured } from './literal.ts';
import { hasOffsets, type Mention } from './mentions.ts';
import { isNumberedColumn, NAMES } from './names.ts';
import { cellText, isBlank, type Row } from './table.ts';

export interface Columns {
  all: string[];
  text: string[];
  entities: string[];
  /** `tags` come one a token; `mentions` are spans or strings. */
  kind: 'tags' | 'mentions' | 'none';
}

/** A list, or a string of items between spaces (PaddleNLP writes U+0002). */
export function listIn(cell: unknown): string[] {
  const value = structured(cell);
  // eslint-disable-next-line no-control-regex
  return Array.isArray(value) ? value.map(cellText) : (cellText(value).match(/[^ \t\x02]+/g) ?? []);
}

export const textIn = ({ cells }: Row, columns: string[]): string =>
  columns
    .map((column) => cellText(cells[column]))
    .filter((text) => text.trim())
    .join('\n');

/** The mentions in a sample, leaving broken rows for the real reading to report. */
export function sampleMentions(row: Row, column: string, text: string): Mention[] {
  let mentions: Mention[] = [];
  const outcome = convertRow(row.line, undefined, () => {
    mentions = annotationsIn(row, column, text).flatMap((annotation) => annotation.mentions);
    return { text, spans: [] };
  });
  return isProblem(outcome) ? [] : mentions;
}

export const separatorOf = (
  sample: Row[],
  textColumns: string[],
  column: string,
): string | undefined =>
  guessSeparator(
    sample.map((row) => ({
      text: textIn(row, textColumns),
      cell: cellText(row.cells[column]).trim(),
    })),
  );

const filled = (sample: Row[], column: string): unknown[] =>
  sample.map(({ cells }) => structured(cells[column])).filter((cell) => !isBlank(cell));

function holdsTags(sample: Row[], column: string): boolean {
  const cells = filled(sample, column);
  const lists = cells.map(listIn);
  if (!lists.some((list) => list.length > 1)) return false;
  const tags = lists.flat();
  if (share(tags, isNumber) === 1)
    return cells.some(Array.isArray) && /tag|label|ner/i.test(column);
  return share(tags, isTag) >= 0.9 || areBareTypes(tags);
}

function guessText(sample: Row[], all: string[], hasTags: boolean): string {
  const lists = all.filter((column) => {
    const cells = filled(sample, column);
    return share(cells, (cell) => Array.isArray(cell) && typeof cell[0] === 'string') > 0.5;
  });
  const tokens = lists.find((column) => NAMES.tokens.test(column));
  const named = all.filter((column) => NAMES.text.test(column));
  const prose = (column: string): number =>
    filled(sample, column)
      .map(cellText)
      // Ids, dates and links can be longer than a short text.
      .filter(
        (text) => text.length > 200 || !/^([\w.:+-]*\d[\w.:+-]*|[\d :./-]+|https?:\S+)$/.test(text),
      )
      .reduce((sum, text) => sum + text.length, 0);
  const longest = best(
    named.length > 0 ? named : all.filter((column) => !NAMES.entities.test(column)),
    prose,
  );
  if (tokens && (hasTags || named.length === 0)) return tokens;
  if (longest && (named.length > 0 || prose(longest) > 0)) return longest;
  return (hasTags && lists[0]) || refuse({ code: 'text-column-missing', columns: all });
}

/** How a column's strings relate to the text: how many are in it, and whether they vary in number. */
function stringEvidence(sample: Row[], textColumns: string[], column: string) {
  const separator = separatorOf(sample, textColumns, column);
  const rows = sample.map((row) => {
    const text = textIn(row, textColumns);
    const strings = sampleMentions(row, column, text).flatMap(({ quote }) =>
      quote ? splitStrings(text, quote, separator) : [],
    );
    const isEntity = (entity: string): boolean =>
      !/^[\d.]+$|[。！？]/.test(entity) && entity.length <= 60 && isInText(text, entity);
    return { text, count: strings.length, found: strings.filter(isEntity) };
  });
  const found = rows.flatMap((row) => row.found);
  const length = (texts: string[]): number => texts.join('').length;
  const covered = length(found) / length(rows.filter((row) => row.count).map((row) => row.text));
  return {
    column,
    found: found.length,
    rows: rows.filter((row) => row.found.length > 0).length,
    // A summary or a copy of the text is not a list of entities.
    rate:
      covered > 0.9 && !NAMES.entities.test(column)
        ? 0
        : found.length / rows.reduce((sum, row) => sum + row.count, 0),
    varies:
      share(
        rows.filter(({ text }) => text),
        ({ count }) => count !== 1,
      ) > 0.1,
  };
}

const holdsOffsets = (sample: Row[], column: string): boolean =>
  sample.some((row) => sampleMentions(row, column, '').some(hasOffsets));

function guessEntities(sample: Row[], text: string[], others: string[]): string[] {
  const spans = others.filter(
    (column) => listsResults(sample, column) || holdsOffsets(sample, column),
  );
  const familiar = spans.find((column) => NAMES.entities.test(column));
  if (spans.length > 0) return familiar ? [familiar] : spans;

  const strings = others
    .filter((column) => !NAMES.title.test(column) && !NAMES.id.test(column))
    .map((column) => stringEvidence(sample, text, column))
    .filter(({ column, rate }) => rate >= (NAMES.entities.test(column) ? 0.2 : 0.3));
  // Only named columns can be types. Of the others, the fullest is the list of entities.
  const untyped = strings.filter(
    ({ column, rate }) => NAMES.entities.test(column) || (isNumberedColumn(column) && rate >= 0.5),
  );
  if (untyped.length > 0) return [best(untyped, ({ rows, rate }) => rows * rate)!.column];
  // One value in every row of a wide table describes the row, as a news item's company does.
  if (strings.length === 1 && !strings[0].varies && others.length > 3) return [];
  if (strings.some(({ rate }) => rate >= 0.6)) return strings.map(({ column }) => column);
  return others.filter((c) => NAMES.entities.test(c) && filled(sample, c).length === 0).slice(0, 1);
}

/** A title joins the text if it is named as one, or holds entities that the text lacks. */
function withTitle(sample: Row[], text: string, entities: string[], others: string[]): string[] {
  if (entities.some((column) => holdsOffsets(sample, column))) return [text];
  const found = (columns: string[]): number =>
    entities.reduce((sum, column) => sum + stringEvidence(sample, columns, column).found, 0);
  const isProse = (column: string): boolean =>
    share(filled(sample, column), (cell) => cellText(cell).length > 12) > 0.7;
  const title = others.find((column) =>
    entities.length === 0
      ? NAMES.title.test(column)
      : !entities.includes(column) &&
        (NAMES.title.test(column) ||
          (isNumberedColumn(column) && +column < +text && isProse(column))) &&
        found([column, text]) > found([text]),
  );
  return title ? [title, text] : [text];
}

export function chooseColumns(sample: Row[], options: ReadOptions): Columns {
  const all = [...new Set(sample.flatMap(({ cells }) => Object.keys(cells)))];
  const existing = (names: string[] | undefined): string[] | undefined =>
    names?.map(
      (column) =>
        all.find((name) => name.toLowerCase() === column.trim().toLowerCase()) ??
        refuse({ code: 'column-missing', column, columns: all }),
    );
  const chosenText = existing(options.textColumns?.length ? options.textColumns : undefined);
  const chosenEntities = existing(options.entityColumns);

  const candidates = (chosenEntities ?? all.filter((c) => !NAMES.notEntities.test(c))).filter(
    (column) => !chosenText?.includes(column),
  );
  const tags = best(
    candidates.filter((column) => holdsTags(sample, column)),
    (column) => Number(/ner/i.test(column)) + Number(NAMES.entities.test(column)),
  );
  const forText = all.filter((column) => column !== tags && !chosenEntities?.includes(column));
  const text = chosenText ?? [guessText(sample, forText, tags !== undefined)];
  if (tags) return { all, text, entities: [tags], kind: 'tags' };

  const others = candidates.filter((column) => !text.includes(column));
  const entities = chosenEntities ?? guessEntities(sample, text, others);
  return {
    all,
    text:
      chosenText ??
      withTitle(
        sample,
        text[0],
        entities,
        forText.filter((c) => c !== text[0]),
      ),
    entities,
    kind: entities.length > 0 ? 'mentions' : 'none',
  };
}
