// Times every feature through the command line and the page, at a usual size and ten times that:
//   npm run build && npx tsx bench/features.ts [--help]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { preview } from 'vite';
import { formatBytes } from '../src/recipe/format.ts';
import { commandLine } from './features/command-line.ts';
import { JOBS, type Surface, type Timer, type Usage } from './features/jobs.ts';
import { cpuSeconds } from './features/processes.ts';
import { builtPage } from './features/page.ts';

const GROWTH = 10;
const SURFACES = ['cli', 'page'] as const;

const command = new Command('features')
  .argument('[jobs...]', `the jobs, by how their names start: ${Object.keys(JOBS).join(', ')}`)
  .addOption(new Option('--only <surface>', 'time one of the two').choices(SURFACES))
  .option('--scale <times>', 'multiply the size of every corpus', Number, 1)
  .option('--model <model>', 'the usual model', 'sentence-transformers/all-MiniLM-L6-v2')
  .option('--large-model <model>', 'about ten times its size', 'FacebookAI/xlm-roberta-base')
  .option('--cpu', 'report CPU time, which other work on the machine disturbs less')
  .option('--dist <folder>', 'the build to time', 'dist')
  .parse();
const { only, scale, model, largeModel, cpu, dist } = command.opts();
const clock = cpu ? cpuSeconds : () => performance.now() / 1000;
const chosen = Object.entries(JOBS).filter(
  ([name]) => command.args.length === 0 || command.args.some((start) => name.startsWith(start)),
);

const server = await preview({
  configFile: false,
  build: { outDir: join(dist, 'page') },
  preview: { port: 0 },
  logLevel: 'error',
});
const openSurface = (name: string, folder: string, timed: Timer): Surface | Promise<Surface> =>
  name === 'cli'
    ? commandLine(dist, folder, timed)
    : builtPage(server.resolvedUrls!.local[0], folder, timed);

const timeRows: string[][] = [];
const memoryRows: string[][] = [];
const root = mkdtempSync(join(tmpdir(), 'tagsmith-features-'));

async function measure(name: string, job: (typeof JOBS)[string]): Promise<void> {
  const seconds = new Map<string, Record<string, number[]>>();
  const usage: Record<string, Usage> = {};
  const sizes: string[] = [];
  for (const [times, own] of [
    [scale, model],
    [scale * GROWTH, largeModel],
  ]) {
    const folder = mkdtempSync(join(root, 'job-'));
    const { size, run } = await job({ folder, times, usualModel: model, model: own });
    sizes.push(size);
    for (const where of only ? [only] : SURFACES) {
      const surface = await openSurface(where, folder, async (feature, work) => {
        const start = clock();
        await work();
        const took = clock() - start;
        if (!seconds.has(feature)) seconds.set(feature, { cli: [], page: [] });
        seconds.get(feature)![where].push(took);
        console.error(`${feature}, ${size}, ${where}: ${took.toFixed(2)} s`);
      });
      await run(surface).finally(async () => (usage[where] = await surface.close()));
    }
    rmSync(folder, { recursive: true });
  }
  const cells = ([usual, large]: number[]): string[] =>
    large ? [usual.toFixed(2), large.toFixed(2), `${(large / usual).toFixed(1)}x`] : ['', '', ''];
  for (const [feature, { cli, page }] of seconds)
    timeRows.push([feature, ...sizes, ...cells(cli), ...cells(page)]);
  const peaks = SURFACES.map((where) => (usage[where] ? formatBytes(usage[where].peakBytes) : ''));
  memoryRows.push([
    name,
    ...peaks,
    usage.page ? String(usage.page.longestTaskMs || 'under 50') : '',
  ]);
}

const markdown = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |\n`).join('');

try {
  for (const [name, job] of chosen) await measure(name, job);
} finally {
  const timeHeader = (where: string): string[] => [`${where}: usual, s`, 'Large, s', 'Growth'];
  console.log(
    markdown(
      ['Feature', 'Usual input', 'Large input', ...['Command', 'Page'].flatMap(timeHeader)],
      timeRows,
    ),
  );
  console.log(
    markdown(
      ['Job, large input', 'Command: peak memory', 'Page: peak memory', 'Longest task, ms'],
      memoryRows,
    ),
  );
  rmSync(root, { recursive: true });
  await server.close();
}
