#!/usr/bin/env node
import { errorText, problemMessage } from '../recipe/problem.ts';
import { createProgram } from './program.ts';
import { clearProgress, say } from './terminal.ts';

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') say(`error: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  const diskFull = (error as NodeJS.ErrnoException).code === 'ENOSPC';
  say(`error: ${diskFull ? problemMessage({ code: 'disk-full' }) : errorText(error)}`);
  process.exitCode = 1;
}
clearProgress();
// Dawn can keep Node alive, so leave as soon as the output has.
process.stderr.write('', () => process.stdout.write('', () => process.exit()));
