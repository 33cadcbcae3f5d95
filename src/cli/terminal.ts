// Standard error is for people: messages, and one line of progress beneath them.
import { once } from 'node:events';
import stringWidth from 'string-width';

const { stderr, stdout } = process;
const ERASE_LINE = '\r\x1b[K';
const PROGRESS_EVERY_MS = stderr.isTTY ? 100 : 5000;
const BAR_WIDTH = 20;

let shownAt = -Infinity;
let barShown = false;

/** File names and labels come from users' data, and must not steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

export function clearProgress(): void {
  if (barShown) stderr.write(ERASE_LINE);
  barShown = false;
}

export function say(message: string): void {
  clearProgress();
  stderr.write(`${printable(message)}\n`);
  if (stderr.isTTY) shownAt = -Infinity;
}

/** A bar on a terminal. In a pipe or a log, a plain line every few seconds. */
export function showProgress(text: string, fraction?: number): void {
  if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
  shownAt = performance.now();
  if (!stderr.isTTY) return say(text);
  const filled = '█'.repeat(Math.round((fraction || 0) * BAR_WIDTH));
  const bar = fraction === undefined ? '' : `${filled.padEnd(BAR_WIDTH, '░')} `;
  stderr.write(ERASE_LINE + (bar + printable(text)).slice(0, (stderr.columns || 80) - 1));
  barShown = true;
}

/** Part of a result, on standard output. Waits for a slow reader. */
export async function write(text: string): Promise<void> {
  if (stdout.isTTY) clearProgress();
  if (!stdout.write(text)) await once(stdout, 'drain');
}

export const print = (line: string): Promise<void> => write(`${line}\n`);

/** The first column is aligned left and the others right. */
export function table(rows: string[][]): string {
  const widths = rows[0].map((_, column) =>
    Math.max(...rows.map((row) => stringWidth(row[column]))),
  );
  const aligned = (cell: string, column: number): string => {
    const gap = ' '.repeat(widths[column] - stringWidth(cell));
    return column === 0 ? cell + gap : gap + cell;
  };
  return printable(rows.map((row) => row.map(aligned).join('  ')).join('\n'));
}
