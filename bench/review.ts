// Times pre-labelling and review in the built page, in Chromium:
//   npm run build && npx tsx bench/review.ts [PAGE_FOLDER]
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from '../scripts/chromium.ts';
import { randomStream } from '../src/recipe/random.ts';

const [outDir = 'dist/page'] = process.argv.slice(2);
const WORDS = 100_000;
const KEY_PRESSES = 60;

const random = randomStream(1);
const characters = (count: number): string =>
  String.fromCharCode(...Array.from({ length: count }, () => 0x4e00 + 4000 * random()));
const words = Array.from({ length: WORDS }, () => characters(2 + Math.floor(6 * random())));
const wordList = words.map((word, index) => `${word},${index % 2 ? 'ORG' : 'LOC'}`).join('\n');
const phrase = (): string => characters(10) + words[Math.floor(WORDS * random())];
const lines = (count: number, phrases: number): string =>
  Array.from({ length: count }, () => Array.from({ length: phrases }, phrase).join('')).join('\n');

const CORPORA = {
  '20,000 headlines': lines(20_000, 2),
  '200,000 headlines': lines(200_000, 2),
  'One of 100,000 characters': lines(1, 7000),
};

/** From each key going down to the frame after it, in milliseconds: the median and the worst. */
async function keyTimes(page: Page, keys: string[]): Promise<string> {
  const times = await page.evaluateHandle<number[]>(`{
    const times = [];
    addEventListener('keydown', ({ timeStamp }) => requestAnimationFrame(() =>
      setTimeout(() => times.push(performance.now() - timeStamp))));
    times;
  }`);
  for (let press = 0; press < KEY_PRESSES; press++)
    await page.keyboard.press(keys[press % keys.length], { delay: 100 });
  const sorted = (await times.jsonValue()).sort((a, b) => a - b).map(Math.round);
  return `${sorted[KEY_PRESSES / 2]}, ${sorted.at(-1)}`;
}

async function measure(page: Page, text: string): Promise<object> {
  const choose = (zone: string, name: string, content: string): Promise<void> =>
    page
      .getByRole('group', { name: zone })
      .locator('input[multiple]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  const click = (name: string): Promise<void> => page.getByRole('button', { name }).click();
  async function timed(start: Promise<void>, shown: string): Promise<number> {
    const began = performance.now();
    await start;
    const isShown = (text: string): boolean =>
      Object(self).document.body.textContent.includes(text);
    await page.waitForFunction(isShown, shown, { polling: 20 });
    return Math.round(performance.now() - began);
  }

  await timed(choose('Drop a file to label', 'raw.txt', text), 'Documents:');
  await page.getByRole('radio', { name: 'A word list' }).check();
  return {
    'read list ms': await timed(choose('Drop word lists', 'words.csv', wordList), 'Words:'),
    'match ms': await timed(click('Find entities'), 'Kept'),
    'rule ms': await timed(page.getByLabel('Min. length').fill('3'), 'Too short'),
    'keep and open ms': await timed(click('Keep as a new corpus'), 'reviewed.'),
    'key ms': await keyTimes(page, text.includes('\n') ? ['2', 'x', 'Enter'] : ['2', 'x', 'j']),
    'version ms': await timed(click('Make a version'), 'New version'),
  };
}

const server = await preview({ build: { outDir }, preview: { port: 0 }, logLevel: 'error' });
const browser = await chromium.launch({ executablePath: await findChromium() });
const results = [];
for (const [corpus, text] of Object.entries(CORPORA)) {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  page.setDefaultTimeout(600_000);
  await page.goto(`${server.resolvedUrls!.local[0]}#/review/find`);
  results.push({ corpus, ...(await measure(page, text)) });
  await page.close();
}
console.table(results);
await browser.close();
await server.close();
