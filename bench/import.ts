// Times the built page importing and tokenizing large corpora in Chromium, on Linux:
//   npm run build && npx tsx bench/import.ts [PAGE_FOLDER] [CORPUS...]
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from '../scripts/chromium.ts';
import { randomStream } from '../src/recipe/random.ts';

const BATCH_ROWS = 10_000;
const [outDir = 'dist/page', ...chosen] = process.argv.slice(2);

const random = randomStream(1);
/** Low numbers are likelier, as words are. */
const skewed = (count: number): number => Math.floor(count ** random());
const characters = (count: number): string =>
  String.fromCharCode(...Array.from({ length: count }, () => 0x4e00 + skewed(4000)));
const word = (): string =>
  (skewed(100_000) * 37).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit]);
const sentence = (): string => `${Array.from({ length: 47 }, word).join(' ')}.`;

/** Each gives about 100 MB at 500,000 rows. */
const CORPORA: Record<string, (row: number) => string> = {
  'english.txt': () => `${sentence()}\n`,
  'chinese.txt': () => `${characters(67)}\n`,
  'spans.jsonl': () =>
    `${JSON.stringify({
      text: characters(52),
      label: [
        [0, 4, 'ORG'],
        [9, 12, 'LOC'],
      ],
    })}\n`,
  'strings.csv'(row) {
    const names = [characters(4), characters(5)];
    return `${row ? '' : 'mid,x,y\n'}${row},${names.join(characters(45))},"${names}"\n`;
  },
  'tokens.bio': () =>
    `${[...characters(31)].map((token, at) => `${token} ${['B-ORG', 'I-ORG', 'I-ORG'][at] ?? 'O'}\n`).join('')}\n`,
};

const server = await preview({ build: { outDir }, preview: { port: 0 }, logLevel: 'error' });
const executablePath = await findChromium();

async function measure(name: string, rows: number, folder: string): Promise<object> {
  const path = join(folder, name);
  for (let first = 0; first < rows; first += BATCH_ROWS)
    appendFileSync(
      path,
      Array.from({ length: BATCH_ROWS }, (_, row) => CORPORA[name](first + row)).join(''),
    );
  // A profile on disk: a private one would keep IndexedDB in memory.
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath,
  });
  context.setDefaultTimeout(600_000);
  const page = await context.newPage();
  await page.goto(server.resolvedUrls!.local[0]);
  await page.getByText('Drop a corpus here').waitFor();
  const session = await context.browser()!.newBrowserCDPSession();
  const processes = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
  const cpuSeconds = async (): Promise<number> =>
    (await processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const longTasks = await page.evaluateHandle<number[]>(`{
    const durations = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' });
    durations;
  }`);
  const timed = async (start: Promise<unknown>, shown: string): Promise<number> => {
    const began = performance.now();
    await start;
    await page.waitForFunction(
      `document.body.textContent.includes(${JSON.stringify(shown)})`,
      null,
      { polling: 50 },
    );
    return Math.round(performance.now() - began) / 1000;
  };

  const cpuBefore = await cpuSeconds();
  const seconds = await timed(
    page.locator('input[type=file]').first().setInputFiles(path),
    'scratch tokenizer',
  );
  const cpu = (await cpuSeconds()) - cpuBefore;
  const last = `${rows.toLocaleString('en')} of`;
  await page.getByRole('slider').focus();
  const pageSeconds = await timed(page.keyboard.press('End'), `to ${last}`);
  const searchSeconds = await timed(
    page.getByRole('searchbox').fill('not there!'),
    'No document matches',
  );
  // Pages that processes share are counted once, as their own peaks are added up.
  const peaks = (await processes()).map(({ id }) => {
    const status = readFileSync(`/proc/${id}/status`, 'utf8');
    const [peak, shared] = ['VmHWM', 'RssFile'].map((field) =>
      parseInt(status.split(`${field}:`)[1]),
    );
    return { own: peak - shared, shared };
  });
  const kilobytes =
    peaks.reduce((sum, { own }) => sum + own, 0) + Math.max(...peaks.map(({ shared }) => shared));
  const longest = Math.max(0, ...(await longTasks.jsonValue()));
  await context.close();
  const megabytes = statSync(path).size / 1e6;
  return {
    corpus: name,
    rows,
    MB: Math.round(megabytes),
    seconds,
    'CPU s': +cpu.toFixed(1),
    'MB/s': +(megabytes / seconds).toFixed(1),
    'peak MB': Math.round(kilobytes / 1000),
    'longest task ms': longest || 'under 50',
    'last page s': pageSeconds,
    'search s': searchSeconds,
  };
}

const results = [];
for (const name of chosen.length > 0 ? chosen : Object.keys(CORPORA))
  for (const rows of [50_000, 500_000]) {
    const folder = mkdtempSync(join(tmpdir(), 'tagsmith-import-'));
    results.push(
      await measure(name, rows, folder).finally(() => rmSync(folder, { recursive: true })),
    );
  }
console.table(results);
await server.close();
