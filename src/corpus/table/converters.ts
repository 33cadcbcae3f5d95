// A table's rows to text and spans, for each way in which columns can hold entities.
import type { OffsetConvention, ReadOptions } from '../../recipe/corpus.ts';
import { refuse } from '../../recipe/problem.ts';
import { locateStrings, splitStrings } from '../entity-strings.ts';
import { placeSpans, settleOffsets, type RawSpan } from '../offsets.ts';
import { excerpt, UNNAMED_TYPE, type Draft } from '../reader.ts';
import { labelNamer, tagDecoder } from '../tags.ts';
import { annotationsIn, goldMentions, isUnannotated, listsResults } from './annotations.ts';
import { listIn, sampleMentions, separatorOf, textIn, type Columns } from './columns.ts';
import { structured } from './literal.ts';
import { hasOffsets, type Mention } from './mentions.ts';
import { isNumberedColumn, NAMES } from './names.ts';
import { cellText, isBlank, type Row } from './table.ts';

/** `convert` takes the rows of one task: Label Studio writes a row for each annotation. */
interface Converter {
  content: string;
  offsets?: OffsetConvention;
  convert(rows: Row[]): Omit<Draft, 'line'>;
}

function tagConverter(
  sample: Row[],
  columns: Columns,
  { labelNames, textOnly }: ReadOptions,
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
  const name = textOnly ? String : labelNamer(tagColumn, sampleTags, labelNames);
  const decode = tagDecoder(sample.flatMap(tokensIn), labelNames ?? sampleTags);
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
    return tagConverter(sample, { ...columns, entities: [column] }, { textOnly: true });
  return { content: 'text', convert: ([row]) => ({ text: textIn(row, columns.text), spans: [] }) };
}

type Labelled = Mention & { label: string };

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
        if (hasOffsets(mention)) return [{ ...mention, label }];
        const strings = splitStrings(text, mention.quote!, isOneString ? separator : undefined);
        if (withOffsets && isOneString && strings.length > 0)
          refuse({ code: 'bad-entity', found: excerpt(mention.quote!) });
        return strings.map((quote) => ({ quote, label }));
      });
    });
    const draft = placeSpans(text, mentions.filter(hasOffsets) as RawSpan[], way);
    const strings = mentions.filter((mention) => !hasOffsets(mention)) as Required<Mention>[];
    return { ...draft, spans: draft.spans.concat(locateStrings(draft.text, strings)) };
  }
  return withOffsets
    ? { content: 'spans', offsets: way, convert }
    : { content: 'entity strings', convert };
}

export function converterFor(sample: Row[], columns: Columns, options: ReadOptions): Converter {
  if (columns.kind === 'tags') return tagConverter(sample, columns, options);
  return columns.kind === 'none' || options.textOnly
    ? textConverter(sample, columns)
    : mentionConverter(sample, columns, options);
}
