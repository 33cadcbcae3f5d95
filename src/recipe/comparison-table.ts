// A comparison in words, for the page, the terminal and a spreadsheet alike.
import type { ComparisonRow, Difference } from './comparison.ts';
import { formatBytes, formatDuration } from './format.ts';

export const verdictNames: Record<Difference['verdict'], string> = {
  better: 'Better',
  worse: 'Worse',
  unclear: 'No clear difference',
};

const points = (share: number): string => (100 * share).toFixed(1);
const signed = (share: number): string => (share < 0 ? '' : '+') + points(share);

/** In points of F1, such as "+1.2 (-0.3 to +2.6)". */
export const describeDifference = ({ mean, low, high }: Difference): string =>
  `${signed(mean)} (${signed(low)} to ${signed(high)})`;

/** The header comes first. */
export const comparisonTable = (rows: ComparisonRow[]): string[][] => [
  [
    'Recipe',
    'Test F1',
    'Seeds',
    'Change (95% interval)',
    'Verdict',
    /* @wc-context: time taken */ 'Training',
    'Size',
  ],
  ...rows.map(({ name, f1, difference, seconds, bytes }) => [
    name,
    points(f1.mean) + (f1.spread === undefined ? '' : ` ± ${points(f1.spread)}`),
    String(f1.seeds.length),
    difference ? describeDifference(difference) : '',
    difference ? verdictNames[difference.verdict] : 'Baseline',
    formatDuration(seconds),
    formatBytes(bytes),
  ]),
];

export const ONE_SEED_WARNING =
  'With one seed the interval leaves out the luck of training, which is often the larger part.';
