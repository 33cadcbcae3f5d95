// What a comparison of recipes keeps, and what it reports.
import type { RunPlan } from './library.ts';

/** The entities of one document: labelled, found, and both. */
export type Tally = [gold: number, predicted: number, right: number];

/** A change in F1 and its 95% interval, from -1 to 1. */
export interface Difference {
  mean: number;
  low: number;
  high: number;
  verdict: 'better' | 'worse' | 'unclear';
}

/** One recipe trained with one seed. */
export interface Trial {
  /** One a test document. */
  tallies: Tally[];
  /** Dev F1 after each epoch. */
  curve: [step: number, f1: number][];
  /** Of the training steps of all its stages, even those that it reused. */
  seconds: number;
  bytes: number;
}

export interface ComparisonRow {
  name: string;
  /** On the test split. `spread` is the standard deviation between seeds. */
  f1: { mean: number; spread?: number; seeds: number[] };
  /** From the first row. */
  difference?: Difference;
  seconds: number;
  bytes: number;
  curves: Trial['curve'][];
}

/** The page's stored comparison. Each of its trials is an ordinary run. */
export interface Comparison {
  id: string;
  name: string;
  created: number;
  /** Of the test split, which must not change between trials. */
  testDigest: string;
  /** The first is the baseline. */
  entries: { name: string; runs: { id: string; plan: RunPlan; trial?: Trial }[] }[];
}

export interface ComparisonDraft extends Pick<Comparison, 'id' | 'name'> {
  entries: { name: string; plan: RunPlan }[];
  seeds: number;
}
