// Times `tagsmith select` on a million generated sentences, after `npm run build:cli`:
//   npx tsx bench/select.ts [SENTENCES] [K]
// With a folder of THUCNews titles (title, tab, class), also counts the picks of the task's class:
//   npx tsx bench/select.ts --titles FOLDER
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hash, randomStream } from '../src/recipe/random.ts';

const TASK = { sentences: 5000, titles: 200 };
const VOCABULARY = 200_000;
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))`;
const folder = mkdtempSync(join(tmpdir(), 'tagsmith-select-'));
const linesOf = (file: string): string[] => readFileSync(file, 'utf8').trimEnd().split(/\r?\n/);

function select(task: string[], domain: string[], k: number): { picks: string[]; cost: string } {
  const [taskFile, domainFile, out] = ['task', 'domain', 'out'].map((name) =>
    join(folder, `${name}.txt`),
  );
  writeFileSync(taskFile, task.join('\n'));
  writeFileSync(domainFile, domain.join('\n'));
  const flags = ['--task', taskFile, '--domain', domainFile, '--k', `${k}`, '--out', out];
  const start = performance.now();
  const usage: NodeJS.ResourceUsage = JSON.parse(
    execFileSync(
      process.execPath,
      [
        '--import',
        REPORT_USAGE,
        process.env.TAGSMITH ?? 'dist/cli/tagsmith.js',
        'select',
        ...flags,
      ],
      {
        encoding: 'utf8',
        stdio: 'pipe',
      },
    ),
  );
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const cpu = ((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1);
  const megabytes = Math.round(usage.maxRSS * 1.024e-3);
  return { picks: linesOf(out), cost: `${seconds} s (${cpu} s of CPU), ${megabytes} MB` };
}

const random = randomStream(1);
/** Rank r comes with a chance in proportion to 1 / r. */
const zipf = (size: number): number => Math.floor(size ** random());

const LANGUAGES = {
  English: {
    gap: ' ',
    word: (rank: number) =>
      hash(rank)
        .toString(36)
        .slice(0, 2 + Math.log10(rank)),
  },
  Chinese: {
    gap: '',
    word: (rank: number) =>
      String.fromCharCode(...Array.from({ length: rank < 50 ? 1 : 2 }, () => 0x4e00 + zipf(6000))),
  },
};

function timeGenerated(count: number, k: number): void {
  for (const [language, { gap, word }] of Object.entries(LANGUAGES)) {
    const words = Array.from({ length: VOCABULARY }, (_, rank) => word(rank + 1));
    const sentences = new Set<string>();
    while (sentences.size < count + TASK.sentences)
      sentences.add(
        Array.from({ length: 10 + 20 * random() }, () => words[zipf(VOCABULARY) - 1]).join(gap),
      );
    const all = [...sentences];
    const { picks, cost } = select(all.slice(count), all.slice(0, count), k);
    console.log(`${language}: ${picks.length} picks from ${count}, k = ${k}: ${cost}`);
  }
}

function countTitles(titles: string): void {
  const [dev, test] = ['dev.txt', 'test.txt'].map((name) =>
    linesOf(join(titles, name)).map((line) => line.split('\t').map((cell) => cell.trim())),
  );
  const classOf = new Map(test as [string, string][]);
  for (const wanted of new Set(dev.map(([, kind]) => kind).sort())) {
    const task = dev.filter(([, kind]) => kind === wanted).slice(0, TASK.titles);
    const { picks } = select(
      task.map(([title]) => title),
      [...classOf.keys()],
      5,
    );
    const share = picks.filter((title) => classOf.get(title) === wanted).length / picks.length;
    console.log(`Class ${wanted}: ${(100 * share).toFixed(1)}% of ${picks.length} picks`);
  }
}

const [first = '1000000', second = '50'] = process.argv.slice(2);
if (first === '--titles') countTitles(second);
else timeGenerated(Number(first), Number(second));
rmSync(folder, { recursive: true });
