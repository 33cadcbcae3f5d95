import { Command } from 'commander';
import { description, version } from '../../package.json';
import { adviseCommand } from './advise.ts';
import { appCommand } from './app.ts';
import { benchCommand } from './bench.ts';
import { compareCommand } from './compare.ts';
import { evaluateCommand } from './evaluate.ts';
import { exportCommand } from './export.ts';
import { examples } from './help.ts';
import { convertCommand, inspectCommand } from './inspect.ts';
import { predictCommand } from './predict.ts';
import { reviewCommand } from './review.ts';
import { selectCommand } from './select.ts';
import { addSuggestions } from './suggestions.ts';
import { runCommand, trainCommand } from './train.ts';

const GROUPS = {
  'Data:': [inspectCommand, convertCommand],
  'Training:': [trainCommand, runCommand],
  'Adapting to a domain:': [adviseCommand, selectCommand, compareCommand],
  'Using a model:': [predictCommand, evaluateCommand, reviewCommand, exportCommand],
  'Other:': [appCommand, benchCommand],
};

const EXAMPLES = examples(
  'app --open',
  'inspect labelled.jsonl',
  'train ner --model hfl/rbt3 --train labelled.jsonl --out my-model',
  'predict --model my-model new.txt > entities.jsonl',
);

export function createProgram(): Command {
  const program = new Command('tagsmith').description(description).version(version);
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const command of commands) program.addCommand(command());
  }
  program.helpCommand('help [command]', "list a command's flags, with examples");
  // The flags and arguments of each would leave no room for what it does.
  program.configureHelp({ subcommandTerm: (command) => command.name() });
  addSuggestions(program);
  return program.addHelpText('after', EXAMPLES);
}
