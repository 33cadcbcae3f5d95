import { Command, Option } from 'commander';
import { errorText } from '../src/recipe/problem.ts';
import { checkAgreement } from './agreement.ts';
import { CELLS, DEFAULT_CELLS } from './cells.ts';
import type { Job, Measurement } from './measure.ts';
import { bestMatmulFlops, hasTrainer, measureInNode, measureTrainer } from './processes.ts';
import { HEADER, resultRow, type Result } from './report.ts';

const ON_DAWN = ['Tagsmith', 'TensorFlow.js', 'jax-js'] as const;
const CONTESTANTS = [...ON_DAWN, 'transformers.js', 'Trainer'];

const program = new Command('npm run bench --')
  .description('Times Tagsmith beside its peers, one at a time, and prints a Markdown table.')
  .option('--full', 'run every cell')
  .addOption(new Option('--only <cell...>', 'run these').choices(CELLS.map(({ name }) => name)))
  .addOption(new Option('--without <contestant...>', 'leave these out').choices(CONTESTANTS))
  .option('--steps <count>', 'timed steps on each batch, after one untimed', Number, 3)
  .option('--corpus <file>', 'for the sentences cells', 'public/samples/chinese.jsonl')
  .option('--no-checks', 'skip the comparison of losses and the plain matmul')
  .option('--no-chromium', 'skip the cells that run in a browser')
  .parse();
const options = program.opts<{
  full?: boolean;
  only?: string[];
  without?: string[];
  steps: number;
  corpus: string;
  checks: boolean;
  chromium: boolean;
}>();
if (!Number.isInteger(options.steps) || options.steps < 1) {
  program.error('--steps takes a whole number, 1 or more.');
}

const absent = new Set(options.without);
if (!absent.has('Trainer') && !hasTrainer()) absent.add('Trainer');

async function measure(job: Job): Promise<Measurement> {
  if (job.where === 'chromium') return (await import('./chromium.ts')).measureInChromium(job);
  return job.contestant === 'Trainer' ? measureTrainer(job) : measureInNode(job);
}

if (options.checks) {
  console.log(await checkAgreement(ON_DAWN.filter((name) => !absent.has(name))));
  console.log(`Best plain matmul: ${((await bestMatmulFlops()) / 1e9).toFixed(1)} GFLOP/s.\n`);
}

const chosen = options.only?.map((name) => CELLS.find((cell) => cell.name === name)!);
const devices = new Set<string>();
console.log(HEADER);
for (const cell of chosen ?? (options.full ? CELLS : DEFAULT_CELLS)) {
  if (cell.where === 'chromium' && !options.chromium) continue;
  let tagsmith: Result | undefined;
  for (const entry of await cell.entries(options.corpus)) {
    if (absent.has(entry.contestant)) continue;
    const result: Result = { entry };
    try {
      result.measurement = await measure({ ...entry, where: cell.where, steps: options.steps });
      devices.add(result.measurement.device + (cell.where === 'chromium' ? ' in Chromium' : ''));
    } catch (error) {
      console.error(`${entry.label} failed in ${cell.name}: ${errorText(error)}`);
      process.exitCode = 1;
    }
    if (entry.contestant === 'Tagsmith') tagsmith = result;
    console.log(resultRow(cell.name, result, tagsmith));
  }
}
console.log(`\nMedians of ${options.steps} steps, on ${[...devices].join('; ')}.`);
console.log('Dropout is on for Tagsmith and Trainer, and off for the other peers.');
