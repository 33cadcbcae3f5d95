import type { Head } from '../src/recipe/architecture.ts';
import type { Objective } from '../src/recipe/recipe.ts';
import { tagNames } from '../src/tokenize/tags.ts';
import { randomBatch, sentenceLengths, typicalBatches } from './batches.ts';
import type { Job } from './measure.ts';
import { MODELS } from './models.ts';

type Size = keyof typeof MODELS;
type Work = Objective | 'predict';
type Name = Job['contestant'];

export interface Entry extends Omit<Job, 'steps' | 'where'> {
  label: string;
}

/** One comparison. Its first entry is Tagsmith's. */
export interface Cell {
  name: string;
  where: Job['where'];
  entries(corpus: string): Entry[] | Promise<Entry[]>;
}

const PEERS: Name[] = ['TensorFlow.js', 'jax-js'];
const NER: Head = { objective: 'ner', tags: tagNames(['LOC', 'MISC', 'ORG', 'PER']) };

export function entry(contestant: Name, work: Work, size: Size, lengths: number[][]): Entry {
  const architecture = MODELS[size];
  const head: Head = work === 'mlm' ? { objective: work } : NER;
  const batches = lengths.map((batch) => randomBatch(batch, architecture, head));
  const training = work !== 'predict';
  return { label: contestant, contestant, architecture, head, batches, training };
}

const unpadded = (work: Work, size: Size, rows: number, length: number, peers: Name[]): Cell => ({
  name: `${work}-${size}-${rows}x${length}`,
  where: 'dawn',
  entries: () =>
    ['Tagsmith' as const, ...peers].map((name) =>
      entry(name, work, size, [Array(rows).fill(length)]),
    ),
});

const on = (where: Job['where'], cell: Cell): Cell => ({
  ...cell,
  name: `${where}-${cell.name}`,
  where,
});

const sentences = (size: Size, peers: Name[]): Cell => ({
  name: `ner-${size}-sentences`,
  where: 'dawn',
  async entries(corpus) {
    const lengths = await sentenceLengths(corpus);
    const run = (name: Name, order: 'shuffled' | 'bucketed'): Entry => ({
      ...entry(name, 'ner', size, typicalBatches(lengths, order)),
      label: `${name}, ${order}`,
    });
    return [
      run('Tagsmith', 'shuffled'),
      ...peers.flatMap((name) => [run(name, 'shuffled'), run(name, 'bucketed')]),
      run('Trainer', 'shuffled'),
    ];
  },
});

const training = (size: Size, rows: number, length: number): Cell[] =>
  (['ner', 'mlm'] as const).map((work) =>
    unpadded(work, size, rows, length, [...PEERS, 'Trainer']),
  );

/** The quick ones first. */
export const CELLS: Cell[] = [
  ...training('small', 16, 32),
  unpadded('predict', 'small', 16, 32, PEERS),
  ...training('small', 4, 256),
  sentences('small', PEERS),
  on('chromium', unpadded('ner', 'small', 16, 32, PEERS)),
  on('chromium', unpadded('predict', 'minilm', 16, 32, ['jax-js', 'transformers.js'])),
  unpadded('ner', 'thin', 16, 32, []),
  on('wasm', unpadded('ner', 'small', 16, 32, [])),
  unpadded('ner', 'base', 16, 128, []),
  ...training('base', 16, 32),
  ...training('base', 4, 256),
  sentences('base', []),
];

export const DEFAULT_CELLS = CELLS.slice(0, 3);
