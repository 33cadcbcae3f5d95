// Serves the built page to this computer alone.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from './arguments.ts';
import { examples } from './help.ts';
import { print, say } from './terminal.ts';

/** A browser keeps corpora and models by address, so the port never changes by itself. */
const PORT = 4173;
const LOOPBACK = '127.0.0.1';
/** The build puts the page beside the command. */
const PAGE = join(import.meta.dirname, '../page');

const addressOf = (port: number): string => `http://localhost:${port}/`;

async function serve({ port, open }: { port: number; open?: boolean }): Promise<void> {
  if (!existsSync(join(PAGE, 'index.html')))
    throw new Error(`There is no page in ${PAGE}. Make it with: npm run build`);
  const { default: sirv } = await import('sirv');
  // With `dev`, files are looked up at each request, so a new build or release is served whole.
  const server = createServer(sirv(PAGE, { dev: true, etag: true })).listen(port, LOOPBACK);
  await once(server, 'listening').catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new Error(
      `Port ${port} is in use. If that is Tagsmith, open ${addressOf(port)} in the browser. ` +
        'Otherwise stop the other program, or choose another --port, where the browser starts with an empty workspace.',
    );
  });
  const address = addressOf((server.address() as { port: number }).port);
  await print(address);
  say('Tagsmith is at this address, for this computer only. Ctrl-C stops serving it.');
  if (open)
    await (
      await import('open')
    )
      .default(address)
      .catch(() => say('No browser could be started. Open the address yourself.'));
  await once(server, 'close');
}

export const appCommand = (): Command =>
  new Command('app')
    .description('serve the page on this computer')
    .option(
      '--port <number>',
      'each port has its own corpora and models',
      wholeNumber(0, 65_535),
      PORT,
    )
    .option('--open', 'open it in the browser')
    .addHelpText('after', examples('app --open'))
    .action(serve);
