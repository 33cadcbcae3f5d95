// What evaluation, pre-labelling and review give to the page and the command line.
import type { Difference } from './comparison.ts';
import { spanKey, type Document, type Span } from './document.ts';
import type { SpanScores } from './events.ts';
import type { Problem } from './problem.ts';

export const errorKindNames = {
  missed: 'Missed',
  spurious: 'Spurious',
  wrong_boundary: 'Wrong boundary',
  wrong_type: 'Wrong type',
};
export type ErrorKind = keyof typeof errorKindNames;

/** Entities that overlap one another and do not agree. */
export interface Disagreement {
  kind: ErrorKind;
  gold: Span[];
  predicted: Span[];
}

/** A disagreement in the text around it, from which its offsets count. */
export type Excerpt = Disagreement & Pick<Document, 'text' | 'file' | 'line'>;

/** Rows are gold types and columns predicted ones. The last of each is "no entity at these offsets". */
export interface Confusion {
  labels: string[];
  counts: number[][];
}

export interface Evaluation {
  split?: 'dev' | 'test';
  documents: number;
  scores: SpanScores & { by_label: Record<string, SpanScores> };
  /** On entities whose text is no entity in the training data. */
  unseen?: SpanScores;
  confusion: Confusion;
  errors: Record<ErrorKind, { count: number; first: Excerpt[] }>;
}

/** Two models on the same documents and labels. */
export interface BeforeAndAfter {
  documents: number;
  /** Left out, because the earlier model had learnt from them. */
  seenBefore: number;
  before: Evaluation['scores'];
  after: Evaluation['scores'];
  difference: Difference;
}

/** Lengths count characters. */
export interface Rules {
  minConfidence?: number;
  minLength?: number;
  maxLength?: number;
  /** Removes what this regular expression matches. */
  denyPattern?: string;
  denyList?: string[];
  keepTypes?: string[];
}

/** In the order that they apply. */
export const ruleNames: Record<keyof Rules, string> = {
  keepTypes: 'Of another type',
  minConfidence: 'Too unsure',
  minLength: 'Too short',
  maxLength: 'Too long',
  denyPattern: 'Match the pattern',
  denyList: 'On the deny list',
};

export interface RuleCount {
  rule: keyof Rules;
  count: number;
  examples: string[];
}

export interface Labelling {
  found: number;
  kept: number;
  removed: RuleCount[];
  /** The first documents with an entity. */
  preview: Document[];
}

export interface WordList {
  entries: { word: string; label: string }[];
  problems: Problem[];
}

export interface ReviewItem extends Document {
  /** By the model that ranked the queue. */
  predicted?: Span[];
  /** The labels that review has given it. */
  edited?: Span[];
}

/** The documents reviewed so far, and the next ones. */
export interface ReviewQueue {
  items: ReviewItem[];
  /** Distinct texts in the corpus. */
  total: number;
  /** The model that ordered the queue. Without one, the order is the corpus's. */
  rankedBy?: { key: string; name: string };
}

export interface Endpoint {
  url: string;
  model: string;
  key?: string;
}

export interface Opinion {
  spans: Span[];
  /** Entities in the reply that are not in the text, or not of a known type. */
  discarded: number;
}

export const overlap = (a: Omit<Span, 'label'>, b: Omit<Span, 'label'>): boolean =>
  a.start < b.end && b.start < a.end;

export const sameSpans = (a: Span[], b: Span[]): boolean =>
  a.length === b.length && a.every((span, index) => spanKey(span) === spanKey(b[index]));
