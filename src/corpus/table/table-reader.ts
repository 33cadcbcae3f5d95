// Any table to documents: a first pass samples it to settle the layout, a second converts it.
import type { ReadOptions } from '../../recipe/corpus.ts';
import { refuse, type Problem } from '../../recipe/problem.ts';
import { hasSurrogates } from '../entities.ts';
import { convertRow, excerpt, isProblem, type Reader } from '../reader.ts';
import { chooseColumns, textIn } from './columns.ts';
import { converterFor } from './converters.ts';
import { gatherEntityRows } from './entity-rows.ts';
import { NAMES } from './names.ts';
import { cellJson, cellText, groupRows, isBlank, type Row, type Table } from './table.ts';

const SAMPLE_ROWS = 300;
const PREVIEW_ROWS = 5;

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

export async function tableReader(table: Table, options: ReadOptions): Promise<Reader> {
  const sample = await sampleRows(table);
  const gathered = gatherEntityRows(table, sample);
  if (gathered) return tableReader(gathered, options);

  const columns = chooseColumns(sample, options);
  const labelled = columns.kind !== 'none' && !options.textOnly;
  const labelNames = options.labelNames ?? table.labelNames?.[columns.entities[0]];
  const { content, offsets, convert } = converterFor(sample, columns, { ...options, labelNames });
  const trimmed = table.spreadsheet && !offsets && columns.kind !== 'tags' ? columns.text : [];

  const idColumn = columns.all.find((column) => NAMES.id.test(column)) ?? '';
  const idOf = ({ cells, id }: Row): string | undefined => cellText(cells[idColumn]).trim() || id;
  // Label Studio and Prodigy give a task's annotations a row each.
  const taskColumn = columns.all.includes('annotation_id') ? idColumn : '_input_hash';
  const taskOf = columns.all.includes(taskColumn)
    ? (row: Row) => `${cellText(row.cells[taskColumn])} ${textIn(row, columns.text)}`
    : undefined;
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
      yield* groupRows(table, taskOf, (rows) => {
        const [{ line, cells }] = rows;
        for (const column of trimmed)
          if (typeof cells[column] === 'string') cells[column] = cells[column].trim();
        return convertRow(line, idOf(rows[0]), () => convert(rows));
      });
    },
  };
}
