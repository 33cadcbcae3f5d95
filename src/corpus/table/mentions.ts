// The many shapes in which one cell can list entities.
import { refuse } from '../../recipe/problem.ts';
import { excerpt } from '../reader.ts';
import { NAMES } from './names.ts';
import { cellJson, cellText, isBlank, isRecord } from './table.ts';

/** An entity as a file gives it: with offsets, with its text, or with both. */
export interface Mention {
  start?: number;
  end?: number;
  quote?: string;
  label?: string;
  annotator?: string;
}

export const hasOffsets = (mention: Mention): boolean => mention.start !== undefined;

const notAnEntity = (value: unknown): never =>
  refuse({ code: 'bad-entity', found: excerpt(cellJson(value), 80) });

const isOffset = (value: unknown): boolean => /^\s*-?\d+(\.0+)?\s*$/.test(cellText(value));
const textOf = (value: unknown): string | undefined => cellText(value).trim() || undefined;

function field(record: Record<string, unknown>, name: RegExp): unknown {
  for (const key in record) if (name.test(key) && !isBlank(record[key])) return record[key];
}

/** `[0, 4, "ORG"]` in any order, with or without the text, or `["Acme", "ORG"]`. */
function fromTuple(tuple: unknown[], label: string | undefined, text: string): Mention[] {
  const [start, end, number] = tuple.filter(isOffset).map(Number);
  const words = tuple.filter((item) => !isOffset(item)).flatMap((item) => textOf(item) ?? []);
  if (words.length === 2 && !text.includes(words[0]) && text.includes(words[1])) words.reverse();
  if (words.length === 2 && end === undefined) return [{ quote: words[0], label: words[1] }];
  if (end === undefined || tuple.length > 4) notAnEntity(tuple);
  const quote = words.length > 1 ? words[0] : undefined;
  return [{ start, end, quote, label: words.at(-1) ?? textOf(number) ?? label }];
}

function fromRecord(
  record: Record<string, unknown>,
  outerLabel: string | undefined,
  text: string,
): Mention[] {
  // Label Studio's results also hold relations and choices, which are not entities.
  if ('from_id' in record) return [];
  if (isRecord(record.value) && ('from_name' in record || 'start' in record.value))
    return 'labels' in record.value ? fromRecord(record.value, outerLabel, text) : [];

  const start = field(record, NAMES.start);
  const end = field(record, NAMES.end);
  const quote = textOf(field(record, NAMES.quote));
  const type = field(record, NAMES.type);
  const labels = (Array.isArray(type) ? type : [type]).map((name) => textOf(name) ?? outerLabel);
  if (start !== undefined || end !== undefined) {
    if (!isOffset(start) || !isOffset(end)) notAnEntity(record);
    const annotator = textOf(field(record, NAMES.annotator));
    const mention = { start: Number(start), end: Number(end), quote, annotator };
    // Transformers' pipeline calls the type `entity` and the text `word`.
    if ('word' in record)
      return [{ ...mention, quote: undefined, label: labels[0] ?? textOf(record.entity) }];
    return labels.map((label) => ({ ...mention, label }));
  }
  if (quote && type !== undefined) return labels.map((label) => ({ quote, label }));
  if ('entities' in record) return readMentions(record.entities, text, outerLabel);

  // Keys are types, as in `{"ORG": ["Acme"]}`; one level down they are CLUENER's entity texts.
  return Object.entries(record).flatMap(([key, value]) =>
    outerLabel === undefined
      ? readMentions(value, text, key)
      : readMentions(value, text, outerLabel).map((mention) => ({
          ...mention,
          quote: mention.quote ?? key,
        })),
  );
}

export function readMentions(value: unknown, text: string, label?: string): Mention[] {
  if (isBlank(value)) return [];
  if (isRecord(value)) return fromRecord(value, label, text);
  if (!Array.isArray(value)) return [{ quote: textOf(value), label }];
  return value.flatMap((item) => {
    if (Array.isArray(item)) return fromTuple(item, label, text);
    return typeof item === 'number' ? notAnEntity(value) : readMentions(item, text, label);
  });
}
