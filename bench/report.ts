import type { Entry } from './cells.ts';
import { IGNORED } from './contestant.ts';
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

/** Matrix products over real tokens. The backward pass has two for each forward one. */
function usefulFlops({ architecture, head, batches, training }: Entry): number {
  const { layers, hiddenSize, embeddingSize, intermediateSize, vocabularySize } = architecture;
  const projection = embeddingSize === hiddenSize ? 0 : embeddingSize * hiddenSize;
  const headWeights =
    head.objective === 'ner'
      ? hiddenSize * head.tags.length
      : embeddingSize * (hiddenSize + vocabularySize);
  const products = batches.flat().map(({ ids: { length }, labels }) => {
    const layer = hiddenSize * (4 * hiddenSize + 2 * intermediateSize + 2 * length);
    const labelled = labels.filter((label) => label !== IGNORED).length;
    return length * (projection + layers * layer) + labelled * headWeights;
  });
  return sum(products) * 2 * (training ? 3 : 1);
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
