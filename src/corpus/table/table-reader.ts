// Any table to documents: a first pass samples it to settle the layout, a second converts it.
import type { OffsetConvention, ReadOptions } from '../../recipe/corpus.ts';
import { refuse, type Problem } from '../../recipe/problem.ts';
import { hasSurrogates } from '../entities.ts';
import { locateStrings, splitStrings } from '../entity-strings.ts';
import { placeSpans, settleOffsets, type RawSpan } from '../offsets.ts';
import {
  convertRow,
  excerpt,
  isProblem,
  UNNAMED_TYPE,
  type Draft,
  type Reader,
} from '../reader.ts';
import { labelNamer, tagDecoder } from '../tags.ts';
import { annotationsIn, goldMentions, isUnannotated, listsResults } from './annotations.ts';
import {
  chooseColumns,
  listIn,
  sampleMentions,
  separatorOf,
  textIn,
  type Columns,
} from './columns.ts';
import { structured } from './literal.ts';
import type { Mention } from './mentions.ts';
import { isNumberedColumn, NAMES } from './names.ts';
import { cellJson, cellText, isBlank, type Row, type Table } from './table.ts';

const SAMPLE_ROWS = 300;
const PREVIEW_ROWS = 5;

/** `convert` takes the rows of one task: Label Studio writes a row for each annotation. */
interface Converter {
  content: string;
  offsets?: OffsetConvention;
  convert(rows: Row[]): Omit<Draft, 'line'>;
}

/** The first rows, and later ones that show something new: a column's values, or an emoji. */
async function sampleRows(table: Table): Promise<Row[]> {
  const sample: Row[] = [];
  const seen = new Map<string, number>();
  const isNew = (feature: string, wanted: number): boolean => {
    const count = seen.get(feature) ?? 0;
    if (count < wanted) seen.set(feature, count + 1);
    return count < wanted;
  };
  let problem: Problem | undefined;
  for await (const rows of table.rows())
    for (const row of rows) {
      if (isProblem(row)) {
        problem ??= row;
        continue;
      }
      let wanted = sample.length < SAMPLE_ROWS;
      for (const [column, cell] of Object.entries(row.cells)) {
        if (cell !== '[]' && !isBlank(cell) && isNew(column, SAMPLE_ROWS / 5)) wanted = true;
        if (typeof cell === 'string' && hasSurrogates(cell) && isNew('\0', SAMPLE_ROWS))
          wanted = true;
      }
      if (wanted && sample.length < 5 * SAMPLE_ROWS) sample.push(row);
    }
  return sample.length > 0 ? sample : refuse(problem ?? { code: 'file-empty' });
}

function tagConverter(
  sample: Row[],
  columns: Columns,
  names: string[] | undefined,
  textOnly?: boolean,
): Converter {
  const [[textColumn], [tagColumn]] = [columns.text, columns.entities];
  const tagsIn = ({ cells }: Row): string[] => listIn(cells[tagColumn]).map((tag) => tag.trim());
  const tokensIn = (row: Row): string[] => {
    const cell = row.cells[textColumn];
    const tokens = listIn(cell);
    const characters = [...cellText(cell)];
    const count = tagsIn(row).length;
    return tokens.length !== count && characters.length === count ? characters : tokens;
  };
  const sampleTags = sample.flatMap(tagsIn);
  const name = textOnly ? String : labelNamer(tagColumn, sampleTags, names);
  const decode = tagDecoder(sample.flatMap(tokensIn), names ?? sampleTags);
  return {
    content: 'tokens and tags',
    convert([row]) {
      const tokens = tokensIn(row);
      return decode(tokens, textOnly ? tokens.map(() => 'O') : tagsIn(row).map(name));
    },
  };
}

function textConverter(sample: Row[], columns: Columns): Converter {
  const [column] = columns.text;
  if (sample.some(({ cells }) => Array.isArray(cells[column])))
    return tagConverter(sample, { ...columns, entities: [column] }, undefined, true);
  return { content: 'text', convert: ([row]) => ({ text: textIn(row, columns.text), spans: [] }) };
}

type Labelled = Mention & { label: string };
const hasOffsets = (mention: Mention): boolean => mention.start !== undefined;

function mentionConverter(sample: Row[], columns: Columns, options: ReadOptions): Converter {
  const sampled = sample.map((row) => {
    const text = textIn(row, columns.text);
    const mentions = columns.entities.flatMap((column) => sampleMentions(row, column, text));
    return { text, mentions, spans: mentions.filter(hasOffsets) as RawSpan[] };
  });
  const labels = sampled.flatMap(({ mentions }) => mentions.flatMap(({ label }) => label ?? []));
  const name = labelNamer(columns.entities.join(', '), labels, options.labelNames);
  const way = settleOffsets(sampled, options);
  const withOffsets = sampled.some(({ spans }) => spans.length > 0);
  const sources = columns.entities.map((column) => ({
    column,
    type: NAMES.entities.test(column) || isNumberedColumn(column) ? UNNAMED_TYPE : column,
    separator: withOffsets ? undefined : separatorOf(sample, columns.text, column),
    listsResults: listsResults(sample, column),
  }));

  function convert(rows: Row[]): Omit<Draft, 'line'> {
    const text = textIn(rows[0], columns.text);
    if (!text) refuse({ code: 'text-empty' });
    const worked = rows.filter((row) => !isUnannotated(row, columns.entities, columns.all));
    const mentions = sources.flatMap(({ column, type, separator, listsResults }) => {
      const annotated = worked.filter(({ cells }) => !listsResults || !isBlank(cells[column]));
      const annotations = annotated.flatMap((row) => annotationsIn(row, column, text));
      const isOneString = typeof structured(rows[0].cells[column]) === 'string';
      return goldMentions(annotations, options.keepUnconfirmed).flatMap((mention): Labelled[] => {
        const label = mention.label === undefined ? type : name(mention.label);
        if (hasOffsets(mention) || !isOneString) return [{ ...mention, label }];
        if (withOffsets) refuse({ code: 'bad-entity', found: excerpt(mention.quote!) });
        return splitStrings(text, mention.quote!, separator).map((quote) => ({ quote, label }));
      });
    });
    const draft = placeSpans(text, mentions.filter(hasOffsets) as RawSpan[], way);
    const strings = mentions.flatMap((m) =>
      !hasOffsets(m) && m.quote ? { ...m, quote: m.quote } : [],
    );
    return { ...draft, spans: draft.spans.concat(locateStrings(draft.text, strings)) };
  }
  return withOffsets
    ? { content: 'spans', offsets: way, convert }
    : { content: 'entity strings', convert };
}

export async function tableReader(table: Table, options: ReadOptions): Promise<Reader> {
  const sample = await sampleRows(table);
  const columns = chooseColumns(sample, options);
  const labelled = columns.kind !== 'none' && !options.textOnly;
  const names = options.labelNames ?? table.labelNames?.[columns.entities[0]];
  const { content, offsets, convert } =
    columns.kind === 'tags'
      ? tagConverter(sample, columns, names, options.textOnly)
      : labelled
        ? mentionConverter(sample, columns, options)
        : textConverter(sample, columns);

  const idColumn = columns.all.find((column) => NAMES.id.test(column));
  const idOf = ({ cells }: Row): string | undefined =>
    cellText(cells[idColumn ?? '']).trim() || undefined;
  const taskColumn = columns.all.includes('annotation_id')
    ? idColumn
    : columns.all.find((c) => c === '_input_hash');
  const sameTask = (a: Row, b: Row): boolean =>
    taskColumn !== undefined &&
    a.cells[taskColumn] === b.cells[taskColumn] &&
    textIn(a, columns.text) === textIn(b, columns.text);
  const trims = table.spreadsheet && !offsets && columns.kind !== 'tags';
  const trimmed = (row: Row): Row => {
    if (trims)
      for (const column of columns.text) row.cells[column] = cellText(row.cells[column]).trim();
    return row;
  };
  const unused = columns.all.find(
    (column) => NAMES.entities.test(column) && !columns.text.includes(column),
  );

  return {
    layout: {
      format: `${table.format}, ${content}`,
      labelled,
      offsets,
      table: {
        columns: columns.all,
        textColumns: columns.text,
        entityColumns: labelled ? columns.entities : [],
        preview: sample
          .slice(0, PREVIEW_ROWS)
          .map(({ cells }) => columns.all.map((column) => excerpt(cellJson(cells[column]), 80))),
      },
    },
    async *read() {
      if (unused && columns.kind === 'none' && !options.textOnly && !options.entityColumns)
        yield [{ code: 'labels-not-understood', column: unused }];
      let task: Row[] = [];
      const endTask = (): (Draft | Problem)[] => {
        const rows = task;
        task = [];
        return rows.length > 0
          ? [convertRow(rows[0].line, idOf(rows[0]), () => convert(rows))]
          : [];
      };
      for await (const rows of table.rows())
        yield rows.flatMap((row) => {
          if (isProblem(row)) return [...endTask(), row];
          const ended = task.length > 0 && sameTask(task[0], row) ? [] : endTask();
          task.push(trimmed(row));
          return ended;
        });
      yield endTask();
    },
  };
}
