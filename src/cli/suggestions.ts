// Commander suggests names that are spelt alike. These are the ones that other tools have taught.
import { Option, type Command } from 'commander';

/** By our flag, its names in Transformers' scripts and elsewhere. */
const FLAGS: Record<string, string[]> = {
  model: ['model_name_or_path', 'model_name', 'checkpoint'],
  out: ['output_dir', 'output_file', 'out_dir', 'output'],
  train: ['train_file', 'train_data', 'dataset_name', 'data'],
  dev: ['validation_file', 'eval_file', 'dev_file', 'validation', 'valid', 'val'],
  test: ['test_file'],
  epochs: ['num_train_epochs', 'num_epochs'],
  'batch-size': ['per_device_train_batch_size', 'train_batch_size', 'gradient_accumulation_steps'],
  'learning-rate': ['lr'],
  'warmup-ratio': ['warmup_steps', 'warmup_proportion'],
  'max-gradient-norm': ['max_grad_norm'],
  'max-length': ['max_seq_length', 'max_seq_len'],
  resume: ['resume_from_checkpoint'],
  'text-column': ['text_column_name'],
  'entity-column': ['label_column_name'],
};

const COMMANDS: Record<string, string[]> = {
  app: ['serve', 'start', 'ui', 'web'],
  'train ner': ['ner', 'finetune', 'fine-tune'],
  'train mlm': ['mlm', 'adapt', 'pretrain'],
  predict: ['infer', 'tag', 'label', 'extract'],
  evaluate: ['eval', 'test', 'score'],
};

const unknown = (kind: string, given: string, ours: string): string =>
  `error: unknown ${kind} '${given}' (Did you mean ${ours}?)`;

/** As hidden options they are met while parsing, before a missing flag is complained of. */
function suggestFlags(command: Command): void {
  const ours = command.options.map((option) => option.name());
  for (const flag of ours) {
    // In `predict`, --max-length is an entity's and not a window's.
    if (flag === 'max-length' && ours.includes('min-length')) continue;
    const spellings = [flag, ...(FLAGS[flag] ?? [])].flatMap((name) => [
      name.replaceAll('_', '-'),
      name.replaceAll('-', '_'),
    ]);
    for (const name of new Set(spellings)) {
      if (ours.includes(name)) continue;
      command
        .addOption(new Option(`--${name} [value]`).hideHelp())
        .on(`option:${name}`, () => command.error(unknown('option', `--${name}`, `--${flag}`)));
    }
  }
}

export function addSuggestions(program: Command): void {
  for (const [ours, names] of Object.entries(COMMANDS))
    for (const name of names)
      program
        .command(name, { hidden: true })
        .helpOption(false)
        .allowUnknownOption()
        .allowExcessArguments()
        .action(() => program.error(unknown('command', name, ours)));

  const visit = (command: Command): void => {
    suggestFlags(command);
    // A refusal is one line.
    command.configureOutput({ outputError: (text, write) => write(text.replace('\n(', ' (')) });
    command.commands.forEach(visit);
  };
  visit(program);
}
