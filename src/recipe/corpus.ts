import type { Document, Splits } from './document.ts';
import type { ModelLanguage } from './model-catalogue.ts';
import type { Problem } from './problem.ts';

export const ENCODINGS = ['UTF-8', 'GB18030', 'Big5', 'UTF-16LE', 'UTF-16BE', 'windows-1252'];
export const OFFSET_UNITS = ['code-points', 'utf-16'] as const;
export const OFFSET_ENDS = ['exclusive', 'inclusive'] as const;

/** Each format's file extension. */
export const EXPORT_FORMATS = {
  jsonl: 'jsonl',
  conll: 'conll',
  csv: 'csv',
  'label-studio': 'json',
  doccano: 'jsonl',
} as const;
export type ExportFormat = keyof typeof EXPORT_FORMATS;

export type SplitName = keyof Splits;

export interface InputFile {
  /** May hold a relative path. */
  name: string;
  blob: Blob;
}

export interface OffsetConvention {
  unit: (typeof OFFSET_UNITS)[number];
  end: (typeof OFFSET_ENDS)[number];
}

/** Whatever is left out is settled from the files. */
export interface ReadOptions {
  encoding?: string;
  /** Several columns are joined by a line break. */
  textColumns?: string[];
  entityColumns?: string[];
  offsetUnit?: OffsetConvention['unit'];
  offsetEnd?: OffsetConvention['end'];
  /** Names for numbered labels: in order from 0, or each as `12=LOC`. */
  labelNames?: string[];
  /** New names of entity types. Types given one name merge; the empty name drops a type. */
  types?: Record<string, string>;
  /** Loads skipped and unannotated tasks, and the first annotator's work where several differ. */
  keepUnconfirmed?: boolean;
  /** Ignores labels, so no row is left out for their sake. */
  textOnly?: boolean;
}

/** Label names as people paste them: a line each, between commas, or as a Python or JSON list. */
export const splitNames = (text: string): string[] =>
  text
    .split(/[,，\r\n]+/)
    .map((name) => name.replace(/["'[\]{}]/g, '').trim())
    .filter(Boolean);

export interface TableLayout {
  columns: string[];
  textColumns: string[];
  entityColumns: string[];
  /** The first rows, shortened. */
  preview: string[][];
}

/** How a file was understood. */
export interface FileLayout {
  format: string;
  labelled: boolean;
  encoding?: string;
  offsets?: OffsetConvention;
  table?: TableLayout;
}

export interface FileReport extends FileLayout {
  name: string;
  /** Absent where the corpus is split automatically. */
  split?: SplitName;
  documents: number;
  entities: number;
  rowsLeftOut: number;
}

/** How a file was read, in a few words. */
export const describeLayout = ({ format, encoding, offsets }: FileLayout): string =>
  [
    format,
    encoding,
    offsets && `offsets in ${offsets.unit === 'utf-16' ? 'UTF-16 units' : 'code points'}`,
    offsets && `${offsets.end} ends`,
  ]
    .filter(Boolean)
    .join(', ');

export interface Health {
  documents: number;
  entities: number;
  characters: number;
  language: ModelLanguage;
  /** Commonest first. */
  types: { label: string; count: number }[];
  /** Documents by length, in bins that end at `upTo` characters. */
  lengths: { upTo: number; count: number }[];
  findings: Problem[];
}

export interface TokenHealth {
  tokenizer: string;
  tokens: number;
  unknownTokens: number;
  findings: Problem[];
}

/** How Tagsmith made a corpus from another one, whose id is `from`. It then has no files to read again. */
export type CorpusOrigin = { from: string } & (
  | { by: 'labelling'; labeller: string }
  /** `partial` holds only the reviewed documents of an unlabelled corpus. */
  | { by: 'review'; version: number; reviewed: number; changed: number; partial: boolean }
);

export interface CorpusSummary {
  id: string;
  name: string;
  created: number;
  labelled: boolean;
  options: ReadOptions;
  files: FileReport[];
  health: Health;
  problemCount: number;
  firstProblems: Problem[];
  origin?: CorpusOrigin;
}

export const baseName = ({ name }: CorpusSummary): string => name.replace(/\.\w+$/, '');

/** Not `randomUUID`, which a page on plain http lacks. */
export const newCorpusId = (): string =>
  crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, '0');

export interface CorpusQuery {
  search: string;
  /** Only documents with an entity of this type, unless empty. */
  type: string;
}

export interface CorpusPage {
  matches: number;
  documents: Document[];
}
