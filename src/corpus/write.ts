// Documents to the formats that other tools take.
import Papa from 'papaparse';
import type { ExportFormat } from '../recipe/corpus.ts';
import type { Document } from '../recipe/document.ts';
import { problemMessage, type Problem } from '../recipe/problem.ts';
import { toEntities } from './entities.ts';
import { FORMULA } from './formats/delimited.ts';
import { CJK } from './tags.ts';

/** `predicted` entities are a model's or a word list's, which nobody has checked. */
export type Labels = boolean | 'predicted';

interface Writer {
  opening?: string;
  between?: string;
  closing?: string;
  write(document: Document, number: number): string;
}

const CONLL_TOKEN = new RegExp(`[${CJK}]|[^${CJK}\\s]+`, 'gu');
/** Without the byte-order mark, Excel takes UTF-8 for the system's own encoding. */
export const csvHeader = (...names: string[]): string => `\ufeff${csvRow(names)}`;
export const csvRow = (cells: unknown[]): string =>
  `${Papa.unparse([cells], { escapeFormulae: FORMULA })}\r\n`;

/** A CJK character or a word a line, cut wherever an entity begins or ends. */
function conllLines({ text, spans }: Document): string {
  const lines = (start: number, end: number | undefined, label?: string): string =>
    (text.slice(start, end).match(CONLL_TOKEN) ?? [])
      .filter((token) => token.trim())
      .map((token, index) => `${token}\t${label ? `${index ? 'I' : 'B'}-${label}` : 'O'}\n`)
      .join('');
  const parts = spans.map(
    ({ start, end, label }, index) =>
      lines(spans[index - 1]?.end ?? 0, start) + lines(start, end, label),
  );
  return `${parts.join('')}${lines(spans.at(-1)?.end ?? 0, undefined)}\n`;
}

/** Label Studio's editor counts UTF-16 units. */
const labelStudioResult = ({ text, spans }: Document): object[] =>
  spans.map(({ start, end, label }) => ({
    from_name: 'label',
    to_name: 'text',
    type: 'labels',
    value: { start, end, text: text.slice(start, end), labels: [label] },
  }));

/** Unlabelled text gets no list of entities: an empty one would claim that it has none. */
function writerOf(format: ExportFormat, labelled: Labels): Writer {
  const entitiesOf = ({ text, spans }: Document) =>
    labelled ? toEntities(text, spans) : undefined;
  const jsonLine = (record: object): string => `${JSON.stringify(record)}\n`;
  const csvWidth = labelled ? 3 : 2;
  const writers: Record<ExportFormat, Writer> = {
    jsonl: {
      write: (document) =>
        jsonLine({ id: document.id, text: document.text, entities: entitiesOf(document) }),
    },
    conll: { write: conllLines },
    csv: {
      opening: csvHeader(...['id', 'text', 'entities'].slice(0, csvWidth)),
      write: (document) =>
        csvRow(
          [document.id, document.text, JSON.stringify(entitiesOf(document))].slice(0, csvWidth),
        ),
    },
    'label-studio': {
      opening: '[\n',
      between: ',\n',
      closing: '\n]\n',
      write(document, id) {
        const results = labelled ? [{ result: labelStudioResult(document) }] : undefined;
        const field = labelled === 'predicted' ? 'predictions' : 'annotations';
        return JSON.stringify({ id, data: { text: document.text }, [field]: results });
      },
    },
    doccano: {
      write(document) {
        const label = entitiesOf(document)?.map(({ start, end, label }) => [start, end, label]);
        return jsonLine({ text: document.text, label });
      },
    },
  };
  return writers[format];
}

export async function* writeDocuments(
  batches: AsyncIterable<Document[]> | Iterable<Document[]>,
  format: ExportFormat,
  labelled: Labels,
): AsyncGenerator<string> {
  const { opening = '', between = '', closing = '', write } = writerOf(format, labelled);
  let count = 0;
  yield opening;
  for await (const documents of batches)
    yield documents
      .map((document) => (count > 0 ? between : '') + write(document, ++count))
      .join('');
  yield closing;
}

export async function* writeProblems(
  batches: AsyncIterable<Problem[]> | Iterable<Problem[]>,
): AsyncGenerator<string> {
  yield csvHeader('file', 'line', 'reason');
  for await (const problems of batches)
    yield problems
      .map((problem) => csvRow([problem.file, problem.line, problemMessage(problem)]))
      .join('');
}
