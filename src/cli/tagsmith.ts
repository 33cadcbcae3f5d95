#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { errorText, problemMessage } from '../recipe/problem.ts';
import { adviseCommand } from './advise.ts';
import { benchCommand } from './bench.ts';
import { compareCommand } from './compare.ts';
import { evaluateCommand } from './evaluate.ts';
import { exportCommand } from './export.ts';
import { convertCommand, inspectCommand } from './inspect.ts';
import { predictCommand } from './predict.ts';
import { reviewCommand } from './review.ts';
import { selectCommand } from './select.ts';
import { say } from './terminal.ts';
import { runCommand, trainCommand } from './train.ts';

const EXAMPLES = `
Examples:
  tagsmith inspect labelled.jsonl
  tagsmith train ner --model hfl/rbt3 --train labelled.jsonl --out my-model
  tagsmith predict --model my-model new.txt > entities.jsonl`;

const program = new Command('tagsmith').description(description).version(version);
program.addHelpText('after', EXAMPLES);
for (const command of [
  inspectCommand,
  convertCommand,
  trainCommand,
  runCommand,
  adviseCommand,
  selectCommand,
  compareCommand,
  predictCommand,
  evaluateCommand,
  reviewCommand,
  exportCommand,
  benchCommand,
]) {
  program.addCommand(command());
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') say(`error: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  const diskFull = (error as NodeJS.ErrnoException).code === 'ENOSPC';
  say(`error: ${diskFull ? problemMessage({ code: 'disk-full' }) : errorText(error)}`);
  process.exitCode = 1;
}
// Dawn can keep Node alive, so leave as soon as the output has.
process.stderr.write('', () => process.stdout.write('', () => process.exit()));
