import { flopsPerToken } from '../src/encoder/cost.ts';
import { NO_LABEL } from '../src/ops/batch.ts';
import type { Entry } from './cells.ts';
import type { Measurement, Sample } from './measure.ts';

export interface Result {
  entry: Entry;
  /** Absent if the contestant failed. */
  measurement?: Measurement;
}

const COLUMNS = [
  'Cell',
  'Contestant',
  'Tokens/s',
  'Tagsmith is',
  'GFLOP/s',
  'Dispatches',
  'Host ms',
  'Peak MB',
];

const row = (fields: string[]): string => `| ${fields.join(' | ')} |`;
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const figure = (value: number, unit = ''): string =>
  Number.isFinite(value) ? value.toFixed(value < 100 ? 1 : 0).replace(/\.0$/, '') + unit : '';

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The sum over the batches of each one's median. */
const total = ({ measurement }: Result, field: keyof Sample): number =>
  measurement
    ? sum(measurement.samples.map((steps) => median(steps.map((step) => step[field] ?? NaN))))
    : NaN;

const tokensPerSecond = (result: Result): number =>
  sum(result.entry.batches.flat().map(({ ids }) => ids.length)) / total(result, 'seconds');

/** Of the matrix products over real tokens. A forward pass is a frozen model's step. */
function usefulFlops({ architecture, head, batches, training }: Entry): number {
  const frozenLayers = training ? 0 : architecture.layers;
  const flops = batches.flat().map(({ ids: { length }, labels }) => {
    const masked = head.objective === 'mlm' ? labels.filter((id) => id !== NO_LABEL).length : 0;
    const work = { windowLength: length, frozenLayers, targetShare: masked / length };
    return length * flopsPerToken(architecture, work);
  });
  return sum(flops);
}

export const HEADER = [row(COLUMNS), row(COLUMNS.map(() => '---'))].join('\n');

export function resultRow(cell: string, result: Result, tagsmith: Result | undefined): string {
  const { entry, measurement } = result;
  const aStep = (field: keyof Sample): number => total(result, field) / entry.batches.length;
  const lead = tagsmith && tagsmith !== result ? tokensPerSecond(tagsmith) : NaN;
  return row([
    cell,
    entry.label,
    measurement ? figure(tokensPerSecond(result)) : 'failed',
    figure(lead / tokensPerSecond(result), 'x'),
    figure(usefulFlops(entry) / total(result, 'seconds') / 1e9),
    figure(aStep('dispatches')),
    figure(aStep('hostSeconds') * 1000),
    figure((measurement?.peakBytes ?? NaN) / 1e6),
  ]);
}
