// Which annotations of a task count as gold.
import { refuse } from '../../recipe/problem.ts';
import { structured } from './literal.ts';
import { readMentions, type Mention } from './mentions.ts';
import { cellText, isBlank, isRecord, type Row } from './table.ts';

/** One person's work on one text. */
interface Annotation {
  mentions: Mention[];
  skipped: boolean;
  groundTruth?: boolean;
}

const isTrue = (value: unknown): boolean => /^true$/i.test(cellText(value));
const isSkipped = (record: Record<string, unknown>): boolean =>
  isTrue(record.was_cancelled) ||
  isTrue(record.skipped) ||
  /^(reject|ignore)$/i.test(cellText(record.answer));

/** Label Studio's full export lists each annotation with its `result`. */
const isResultList = (cell: unknown): cell is Record<string, unknown>[] =>
  Array.isArray(cell) && isRecord(cell[0]) && 'result' in cell[0];

export function annotationsIn(row: Row, column: string, text: string): Annotation[] {
  const cell = structured(row.cells[column]);
  if (isResultList(cell))
    return cell.filter(isRecord).map((annotation) => ({
      mentions: readMentions(annotation.result, text),
      skipped: isSkipped(annotation),
      groundTruth: isTrue(annotation.ground_truth),
    }));
  const mentions = readMentions(cell, text);
  const annotators = mentions.length > 0 ? new Set(mentions.map((m) => m.annotator)) : [undefined];
  return [...annotators].map((annotator) => ({
    mentions: mentions.filter((mention) => mention.annotator === annotator),
    skipped: isSkipped(row.cells),
  }));
}

/** Whether nobody has worked on a row, as opposed to having found no entities in it. */
export function isUnannotated({ cells }: Row, entityColumns: string[], columns: string[]): boolean {
  if (!entityColumns.every((column) => isBlank(structured(cells[column])))) return false;
  const signatures = ['annotation_id', 'annotator', 'answer'].filter((c) => columns.includes(c));
  if (signatures.length > 0) return signatures.every((column) => isBlank(cells[column]));
  return entityColumns.every((column) => !(column in cells));
}

export const listsResults = (sample: Row[], column: string): boolean =>
  sample.some(({ cells }) => isResultList(structured(cells[column])));

/** Annotations that agree count once. Label Studio's ground-truth mark settles a disagreement. */
export function goldMentions(annotations: Annotation[], keepUnconfirmed?: boolean): Mention[] {
  const finished = annotations.filter(({ skipped }) => !skipped);
  const chosen = finished.find(({ groundTruth }) => groundTruth);
  if (chosen || keepUnconfirmed) return (chosen ?? finished[0] ?? annotations[0])?.mentions ?? [];
  if (finished.length === 0)
    refuse({ code: annotations.length ? 'task-skipped' : 'task-unannotated' });
  const fingerprint = ({ mentions }: Annotation): string =>
    [...new Set(mentions.map((m) => `${m.start ?? m.quote} ${m.end} ${m.label}`))].sort().join();
  if (finished.length > 1 && new Set(finished.map(fingerprint)).size > 1)
    refuse({ code: 'annotators-disagree', count: finished.length });
  return finished[0].mentions;
}
