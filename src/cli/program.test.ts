import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProgram } from './program.ts';

const withSubcommands = (command) => [
  command,
  ...command
    .createHelp()
    .visibleCommands(command)
    .filter((child) => child.name() !== 'help')
    .flatMap(withSubcommands),
];

/** What the program says to a shell line, when its commands do nothing. */
function answerTo(line: string) {
  const words = line.replace(/ +[#>|].*/, '').match(/"[^"]*"|'[^']*'|\S+/g);
  const program = createProgram();
  let said = '';
  const write = (text) => (said += text);
  for (const command of withSubcommands(program)) {
    command.exitOverride().configureOutput({ writeOut: write, writeErr: write });
    if (command.commands.length === 0) command.action(() => {});
  }
  try {
    program.parse(words, { from: 'user' });
  } catch (error) {
    if (error.name !== 'CommanderError') throw error;
  }
  return said;
}

const commandLines = (text: string) =>
  [...text.matchAll(/^ *tagsmith (.+)/gm)].map(([, line]) => line);
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : '');
const commands = withSubcommands(createProgram());

test.each(commands.map(pathOf))('tagsmith%s has examples, which parse', (path) => {
  const lines = commandLines(answerTo(`${path} --help`));
  expect(lines.length).toBeGreaterThan(0);
  for (const line of lines) expect(answerTo(line), line).toBe('');
});

test('every command in the docs parses', () => {
  const pages = ['.', 'docs'].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.md'))
      .map((name) => readFileSync(`${folder}/${name}`, 'utf8').replaceAll('\\\n', '')),
  );
  const lines = pages.flatMap(commandLines);
  expect(lines.length).toBeGreaterThan(10);
  for (const line of lines) expect(answerTo(line), line).toBe('');
});

test('every flag is in the docs', () => {
  const docs = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .flatMap((name) => readFileSync(`docs/${name}`, 'utf8').match(/--[a-z-]+/g) ?? []);
  const flags = commands.flatMap(({ options }) => options.filter(({ hidden }) => !hidden));
  expect(flags.map(({ long }) => long).filter((flag) => !docs.includes(flag))).toEqual([]);
});

test.each([
  ['train ner --model m --train t --output_dir o', '--out'],
  ['train ner --model_name_or_path=m', '--model'],
  ['train ner --learning_rate 1e-4', '--learning-rate'],
  ['train mlm --num-train-epochs 3', '--epochs'],
  ['train ner --model m --train t --out o --epoch 3', '--epochs'],
  ['export onnx --model m --output o', '--out'],
  ['finetune --model m --help', 'train ner'],
  ['perdict file', 'predict'],
])('%s gets one line that suggests %s', (line, ours) => {
  expect(answerTo(line)).toMatch(new RegExp(`^error: unknown .* \\(Did you mean ${ours}\\?\\)\n$`));
});

test('nothing is suggested that means something else, or for a value', () => {
  expect(answerTo('predict --model m file --max_seq_length 128')).not.toMatch('Did you mean');
  expect(answerTo('predict --model m file --deny-pattern --output_dir')).toBe('');
});
