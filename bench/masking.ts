// Times the masking modes on a corpus, and counts what they mask in one pass over it.
// npx tsx bench/masking.ts MODEL FILE...
import { readCorpusPaths } from '../src/cli/corpus-files.ts';
import { loadModel, pretrainedChoice } from '../src/cli/model-source.ts';
import { openModel } from '../src/model-files/open.ts';
import { NO_LABEL } from '../src/ops/batch.ts';
import { TASKS } from '../src/train/task.ts';

const BATCH_SIZE = 16;
const [name, ...files] = process.argv.slice(2);
const model = await openModel(await loadModel(pretrainedChoice(name)));
const train = await readCorpusPaths(files);

function timed<Result>(work: () => Result): [result: Result, cpuSeconds: number] {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}

const targetCount = (windows: { labels: Int32Array }[]): number =>
  windows.reduce((sum, { labels }) => sum + labels.filter((id) => id !== NO_LABEL).length, 0);

const rows = (['token', 'word', 'entity'] as const).map((masking) => {
  const task = TASKS.mlm(model, model, { train, dev: [], test: [] }, { masking });
  const [windows, preparing] = timed(() => train.flatMap((document) => task.windowsOf(document)));
  const [masked, drawing] = timed(() =>
    Array.from({ length: Math.ceil(windows.length / BATCH_SIZE) }, (_, step) =>
      task.examples(windows.slice(step * BATCH_SIZE, (step + 1) * BATCH_SIZE), step),
    ),
  );
  const tokens = targetCount(windows);
  return {
    masking,
    tokens,
    'masked %': +((100 * targetCount(masked.flat())) / tokens).toFixed(2),
    'prepared a second': Math.round(tokens / preparing),
    'masked a second': Math.round(tokens / drawing),
  };
});
console.table(rows);
