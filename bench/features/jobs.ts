// What is timed, and on what. The command line and the page each do every job.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel, pretrainedChoice } from '../../src/cli/model-source.ts';
import { writeFolder } from '../../src/cli/output-folder.ts';
import { formatBytes } from '../../src/recipe/format.ts';
import { writeCorpus, type CorpusName } from './inputs.ts';

/** Records how long `work` takes, as one row of the table. */
export type Timer = (feature: string, work: () => Promise<unknown>) => Promise<void>;

export interface Surface {
  /** Reads a file, and in the page stores it. */
  import(feature: string, corpus: string, rows: number): Promise<void>;
  /** The health report, tokenizing for a real model, and writing the corpus out. */
  report(corpus: string, rows: number, model: string): Promise<void>;
  /** How long a scratch model takes to start on a large corpus. */
  start(corpus: string): Promise<void>;
  /** Trains a scratch model for an epoch, then evaluates, predicts and reviews with it. */
  learn(corpus: string): Promise<void>;
  select(task: string, domain: string): Promise<void>;
  /** Loads a real model, starts to train it, stops, and exports it. */
  model(model: string, corpus: string): Promise<void>;
  /** Ends what the job started. */
  close(): Promise<Usage>;
}

export interface Usage {
  peakBytes: number;
  /** On the page's thread. Browsers report none under 50 ms. */
  longestTaskMs?: number;
}

export interface Setting {
  folder: string;
  /** How many times the usual corpus. */
  times: number;
  /** The usual model, and the one for this setting. */
  usualModel: string;
  model: string;
}

/** Writes a job's inputs, and says how large they are. */
type Job = (setting: Setting) => Promise<{ size: string; run(surface: Surface): Promise<void> }>;

export const NEIGHBOURS = 5;
const counted = (count: number): string => count.toLocaleString('en');

async function localModel(name: string, folder: string): Promise<string> {
  const path = join(folder, 'pretrained');
  await writeFolder(path, await loadModel(pretrainedChoice(name)));
  return path;
}

const onCorpus =
  (
    name: CorpusName,
    usualRows: number,
    run: (surface: Surface, corpus: string, rows: number, setting: Setting) => Promise<void>,
  ): Job =>
  async (setting) => {
    const rows = Math.round(usualRows * setting.times);
    const corpus = await writeCorpus(setting.folder, name, rows);
    return {
      size: `${counted(rows)} (${formatBytes(statSync(corpus).size)})`,
      run: (surface) => run(surface, corpus, rows, setting),
    };
  };

const importing = (format: string, name: CorpusName, usualRows = 10_000): Job =>
  onCorpus(name, usualRows, (surface, corpus, rows) =>
    surface.import(`Import: ${format}`, corpus, rows),
  );

export const JOBS: Record<string, Job> = {
  'import-text': importing('plain text', 'english.txt'),
  'import-conll': importing('token per line', 'tokens.conll'),
  'import-tags': importing('tokens and tags', 'tags.jsonl'),
  'import-spans': importing('span JSONL', 'spans.jsonl'),
  'import-label-studio': importing('Label Studio', 'label-studio.json'),
  'import-csv': importing('CSV', 'strings.csv'),
  'import-xlsx': importing('xlsx', 'strings.xlsx'),
  'import-parquet': importing('Parquet', 'strings.parquet'),
  'import-brat': importing('brat in a zip', 'brat.zip', 200),
  report: onCorpus('spans.jsonl', 10_000, async (surface, corpus, rows, { usualModel, folder }) =>
    surface.report(corpus, rows, await localModel(usualModel, folder)),
  ),
  start: onCorpus('spans.jsonl', 10_000, (surface, corpus) => surface.start(corpus)),
  learn: onCorpus('spans.jsonl', 100, (surface, corpus) => surface.learn(corpus)),
  async select({ folder, times }) {
    const [queries, pool] = [500, 10_000].map((rows) => Math.round(rows * times));
    const task = await writeCorpus(folder, 'spans.jsonl', queries);
    const domain = await writeCorpus(folder, 'chinese.txt', pool);
    return {
      size: `${counted(queries)} against ${counted(pool)}`,
      run: (surface) => surface.select(task, domain),
    };
  },
  async model({ folder, model }) {
    const path = await localModel(model, folder);
    const corpus = await writeCorpus(folder, 'spans.jsonl', 200);
    return {
      size: formatBytes(statSync(join(path, 'model.safetensors')).size),
      run: (surface) => surface.model(path, corpus),
    };
  },
};
