import { formatCount } from '../format.ts';

/** `row` marks a problem that cost a whole row. It holds the row's id, where there is one. */
const rowLeftOut =
  <Facts>(reason: (facts: Facts) => string) =>
  (facts: Facts & { row?: string }): string =>
    `${facts.row ? `Row ${facts.row}` : 'The row'} is left out: ${reason(facts)}`;

const inRow =
  <Facts>(message: (facts: Facts) => string) =>
  (facts: Facts & { inRow?: string }): string =>
    (facts.inRow ? `Row ${facts.inRow}: ` : '') + message(facts);

const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;

type Tally = { count: number; examples: string[] };
const suchAs = ({ examples }: Tally): string => `such as ${examples.join(', ')}`;

const KEEP = 'To load it anyway, keep unconfirmed rows (--keep-unconfirmed).';

const files = {
  'file-missing': () => 'There is no such file or folder. Check the path.',
  'file-unreadable': (facts: { reason: string }) =>
    `This file cannot be read (${facts.reason}). Check that it is complete, or export it again.`,
  'file-not-text': () =>
    'This is not a kind of file that Tagsmith reads. Save it as text, CSV, JSON, xlsx or Parquet, alone or in a zip or gzip file.',
  'model-not-corpus': () =>
    'This is a model, not a corpus. Give it where a model is asked for: on the model screen, to predict on a file, or as --model.',
  'file-not-data': () => 'By its name this file describes the corpus, so it is left out.',
  'file-unlabelled': () =>
    'This file has no labels and others do, so it is left out, not taken to hold no entities. To use its text, ignore labels (--text-only).',
  'file-empty': () => 'This file holds no text. Check that the export or download finished.',
  'brat-text-missing': () =>
    'These brat annotations have no .txt file of the same name. Add both files together.',
  'corpus-too-large': (facts: { what: string; megabytes: number }) =>
    `${facts.what} is over the limit of ${formatCount(facts.megabytes)} MB. Split the data, or use a sample of it.`,
  'archive-too-deep': (facts: { limit: number }) =>
    `Archives are nested more than ${facts.limit} deep. Unpack this one first.`,
  'corpus-empty': () => 'There are no files to read. Choose a file, or a folder that has some.',
  'corpus-missing': () => 'This corpus is no longer stored. Add its files again.',
  'encoding-unknown': (facts: { encoding: string }) =>
    `There is no encoding called ${facts.encoding}. Try UTF-8, GBK, Big5 or UTF-16LE.`,
  'encoding-unsure': (facts: { encoding: string }) =>
    `The encoding is unclear, and the file was read as ${facts.encoding}. If the text looks wrong, choose another (--encoding).`,
  'encoding-damage': (facts: { count: number }) =>
    `The replacement character U+FFFD is in ${counted(facts.count, 'document')}, first here. Either the text was damaged earlier or the file needs another encoding (--encoding).`,
  'above-header': (facts: { text: string }) =>
    `"${facts.text}" stands above the data and is taken as a title.`,
  'total-row': (facts: { text: string }) =>
    `"${facts.text}" is taken as a row of totals, and left out.`,
  'column-missing': (facts: { column: string; columns: string[] }) =>
    `There is no column ${facts.column}. Choose from: ${facts.columns.join(', ')}.`,
  'text-column-missing': (facts: { columns: string[] }) =>
    `No column holds text (found: ${facts.columns.join(', ')}). Add one, or name it (--text-column).`,
  'labels-not-understood': (facts: { column: string }) =>
    `The column ${facts.column} holds neither spans, tags nor strings found in the text, so the file is read as unlabelled. If it does hold entities, name it (--entity-column).`,
  'label-names-needed': (facts: { column: string; numbers: number[] }) =>
    `${facts.column} holds numbers (${facts.numbers.join(', ')}) without names. Give the list of label names (--label-names), in order from 0 as in O,B-PER,I-PER, or by number as in 12=LOC,13=PER.`,
  'file-without-entities': (facts: { count: number }) =>
    `This file has ${counted(facts.count, 'sentence')} and no entities, so NER cannot be trained on it. Check that the labels were exported.`,
  'similar-types': (facts: { types: string[] }) =>
    `The types ${facts.types.join(' and ')} differ only in case or punctuation. If they are one type, merge them (--rename-type).`,
  'url-invalid': () => 'This is not a web address. Give one that starts with http:// or https://.',
  'url-unreachable': (facts: { host: string }) =>
    `${facts.host} did not answer, or broke off. Check the address and the login. From a page the server must also allow cross-origin requests: for ClickHouse, add add_http_cors_header=1.`,
  'url-is-page': (facts: { host: string }) =>
    `${facts.host} sent a web page, not data. Use the address of the raw file, and check whether it needs a login.`,
  'url-refused': (facts: { host: string; status: number; reason: string }) =>
    `${facts.host} answered ${facts.status}: "${facts.reason}" Check the address, query, user and password.`,
};

const rows = {
  'text-empty': rowLeftOut(() => 'the text is empty.'),
  'text-too-long': rowLeftOut(
    (facts: { limit: number }) =>
      `its text is over the limit of ${counted(facts.limit, 'character')}. Break it into paragraphs.`,
  ),
  'bad-json': rowLeftOut(
    (facts: { lastLine: number }) =>
      `it is not a valid JSON record (up to line ${facts.lastLine}). Check its quotes and brackets.`,
  ),
  'ragged-row': rowLeftOut(
    (facts: { cells: number; columns: number }) =>
      `it has ${counted(facts.cells, 'cell')} and the table has ${facts.columns} columns. Put quotes around text that holds the separator or a line break.`,
  ),
  'bad-tag': rowLeftOut(
    (facts: { found: string }) =>
      `"${facts.found}" has no valid tag. Each token needs one such as O, B-PER or I-PER.`,
  ),
  'tag-count': rowLeftOut(
    (facts: { tokens: number; tags: number }) =>
      `it has ${counted(facts.tokens, 'token')} and ${counted(facts.tags, 'tag')}. Give one tag a token.`,
  ),
  'label-unnamed': rowLeftOut(
    (facts: { label: string }) => `label ${facts.label} has no name. Add it to the label names.`,
  ),
  'bad-entity': rowLeftOut(
    (facts: { found: string }) =>
      `${facts.found} is not an entity. Give its start, end and type, or its text.`,
  ),
  'span-misplaced': rowLeftOut(
    (facts: { span: string }) => `${facts.span} does not fit the text. Correct its offsets.`,
  ),
  'string-not-found': rowLeftOut(
    (facts: { entities: string[] }) =>
      `${facts.entities.join(' and ')} ${facts.entities.length > 1 ? 'are' : 'is'} not in the text. Spell each entity as the text does, or remove it.`,
  ),
  'strings-cross': rowLeftOut(
    (facts: { entity: string; other: string }) =>
      `${facts.entity} and ${facts.other} cross each other. Keep one of them.`,
  ),
  'task-skipped': rowLeftOut(() => `its annotator skipped or rejected it. ${KEEP}`),
  'task-unannotated': rowLeftOut(() => `it has not been annotated. ${KEEP}`),
  'annotators-disagree': rowLeftOut(
    (facts: { count: number }) => `its ${facts.count} annotations disagree. ${KEEP}`,
  ),
};

const spans = {
  'span-overlap': inRow(
    (facts: { span: string; kept: string; nested: boolean }) =>
      `${facts.span} ${facts.nested ? 'lies inside' : 'overlaps'} ${facts.kept} and is left out.`,
  ),
  'span-left-out': inRow(
    (facts: { span: string }) =>
      `${facts.span} does not fit the text and is left out. Correct its offsets.`,
  ),
  'span-in-pieces': (facts: { span: string }) =>
    `${facts.span} is in separate pieces, which tags cannot express, and is left out.`,
};

const findings = {
  'rare-types': (facts: Tally & { least: number }) =>
    `${counted(facts.count, 'type')} with fewer than ${facts.least} entities, ${suchAs(facts)}. Label more of them, or merge or drop those types.`,
  'overlapping-spans': (facts: Tally) =>
    `${counted(facts.count, 'overlapping span')} left out, ${suchAs(facts)}. A token takes one tag, so the longer span stays. To learn the inner ones, drop the outer type and train a second model.`,
  'inconsistent-strings': (facts: Tally) =>
    `${counted(facts.count, 'string')} labelled in different ways, ${suchAs(facts)}. Search for each and check that its context explains the difference.`,
  'duplicate-texts': (facts: Tally) =>
    `${counted(facts.count, 'repeat')} of an earlier text, ${suchAs(facts)}. Automatic splits keep them together. Remove them if they should not weigh more.`,
  'conflicting-duplicates': (facts: Tally) =>
    `${counted(facts.count, 'repeated text')} with other labels than the first time, ${suchAs(facts)}. Keep the right copy of each.`,
  'texts-in-two-splits': (facts: Tally) =>
    `${counted(facts.count, 'text')} shared between train and dev or test, ${suchAs(facts)}. Scores will be too high: remove them from one side.`,
  'unknown-tokens': (facts: Tally & { percent: number; inEntities: number }) =>
    `${counted(facts.count, '[UNK] token')} (${facts.percent.toFixed(2)}% of all, ${facts.inEntities} inside entities), ${suchAs(facts)}. The model cannot tell them apart: choose one whose vocabulary covers this text, or one that lower-cases.`,
  'boundaries-in-tokens': (facts: Tally) =>
    `${counted(facts.count, 'entity', 'entities')} with a boundary inside a token, ${suchAs(facts)}. They cannot be predicted exactly: correct the offsets, or put a space at the boundary.`,
};

export const corpusWording = { ...files, ...rows, ...spans, ...findings };
