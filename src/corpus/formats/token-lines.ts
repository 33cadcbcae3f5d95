// CoNLL and its relatives: a token a line, in any columns, with blank lines between sentences.
import type { ReadOptions } from '../../recipe/corpus.ts';
import { refuse, type Problem } from '../../recipe/problem.ts';
import { best, commonest, convertRow, excerpt, share, type Draft, type Reader } from '../reader.ts';
import {
  areBareTypes,
  isCharacterPerToken,
  isNumber,
  isOutside,
  isTag,
  labelNamer,
  tagDecoder,
} from '../tags.ts';
import { readLines, withoutLineEnd, type Text } from '../text.ts';
import { splitCells } from './delimited.ts';

const SEPARATORS = ['\t', ',', ';', '|', ' '];
const CHUNK_TAG = /^[BIES]-(NP|VP|PP)$/;
const TAG_COLUMN = /^((ner|ne|bio|iob)_?)?(tags?|labels?|ner|bio|iob|entity|标签|标注)$/i;
/** As in `科0`: a character and its place in its word. */
const NUMBERED_CHARACTER = /^(.\D*)\d{1,2}$/u;

interface Columns {
  separator: string;
  /** 0 if there is none. */
  headerLine: number;
  width: number;
  token: number;
  tag: number;
  /** Numbers the sentences, which then need no blank lines. */
  sentence?: number;
  acceptsTag(tag: string): boolean;
}

const isBreak = (line: string): boolean => /^(\s*$|[,;]+\s*$|-DOCSTART-|```)/.test(line);

const isHeader = (fields: string[]): boolean =>
  fields.length > 1 && fields.some((field) => TAG_COLUMN.test(field)) && !fields.some(isTag);

function fieldsOf(line: string, separator: string): string[] {
  // Some files mix tabs and spaces. Only ASCII white space separates: U+3000 can be a token.
  if (separator === ' ' || (separator === '\t' && !line.includes('\t')))
    return line.match(/[^ \t\r\n]+/g) ?? [];
  // Between tabs a quote is text, except as a spreadsheet writes it.
  const split =
    separator === '\t' && !/"\s*$|""""/.test(line)
      ? (text: string) => text.split('\t')
      : splitCells;
  const fields = split(withoutLineEnd(line), separator).map((field) => field.trim() || field);
  while (fields.length > 0 && !fields.at(-1)!.trim()) fields.pop();
  return fields;
}

function findColumns(head: string[], separator: string): Columns | undefined {
  const headerLine = 1 + head.slice(0, 5).findIndex((line) => isHeader(fieldsOf(line, separator)));
  const lines = head.slice(headerLine).filter((line) => !isBreak(line) && !line.startsWith('# '));
  if (separator === '\t' && share(lines, (line) => line.trim().includes('\t')) < 0.5) return;
  const all = lines.map((line) => fieldsOf(line, separator));
  const width = commonest(all.map((fields) => fields.length)) ?? 0;
  const rows = all.filter((fields) => fields.length === width);
  if (width < 2 || width > 30 || rows.length < all.length * 0.6) return;

  const columns = Array.from({ length: width }, (_, index) => rows.map((row) => row[index]));
  const indexes = [...columns.keys()];
  const hasBreaks = head.some((line, index) => isBreak(line) && !isBreak(head[index + 1] ?? ''));

  const tagged = indexes.filter(
    (index) =>
      share(columns[index], isTag) >= 0.8 &&
      // Grades and sizes are single letters too.
      columns[index].some((tag) => isOutside(tag) || /^B[-_]|[-_]B$|^I$/i.test(tag) || hasBreaks),
  );
  const entityTags = best(tagged, (index) =>
    columns[index].some((tag) => CHUNK_TAG.test(tag))
      ? -1
      : share(columns[index], (tag) => !isOutside(tag)),
  );
  const tag = entityTags ?? width - 1;
  const numbered = hasBreaks && share(columns[tag], isNumber) >= 0.95;
  const bare = areBareTypes(columns[tag]);
  if (entityTags === undefined && !numbered && !bare) return;

  const repeats = (values: string[]): boolean =>
    share(values, (value, row) => !value || value === values[row - 1]) > 0.6;
  const others = indexes.filter((index) => index !== tag);
  const token =
    others.find(
      (index) =>
        share(columns[index], (v) => /^[\d.-]+$/.test(v)) < 0.9 && !repeats(columns[index]),
    ) ?? others[0];
  const isWord = (value: string): boolean =>
    value.length <= (numbered ? 8 : 30) && !/\S\s\S/.test(value);
  if (share(columns[token], isWord) < 0.7) return;
  const sentence = others.find((index) => index < token && repeats(columns[index]));
  const acceptsTag = bare ? Boolean : entityTags === undefined ? isNumber : isTag;
  return { separator, headerLine, width, token, tag, sentence, acceptsTag };
}

interface TokenLine {
  token: string;
  tag: string;
  sentence?: string;
}

function parseLine(line: string, columns: Columns): TokenLine | undefined {
  const { separator, width, token, tag, sentence, acceptsTag } = columns;
  const fields = fieldsOf(line, separator);
  if (fields.length !== width && line.startsWith('# ')) return;
  // A token that is a space leaves no field of its own.
  if (fields.length === width - 1 && line.startsWith(' ')) fields.unshift(' ');
  const extra = fields.length - width;
  if (extra > 0 && tag === width - 1) {
    // The separator stands inside the type (`B-Body Part`) or else inside the token.
    const at = /^[A-Z][-_]/.test(fields[tag]) && !isTag(fields.at(-1)!) ? tag : token;
    fields.splice(at, extra + 1, fields.slice(at, at + extra + 1).join(separator));
  }
  if (fields.length <= Math.max(token, tag) || !acceptsTag(fields[tag])) return;
  return { token: fields[token] || ' ', tag: fields[tag], sentence: fields[sentence ?? -1] };
}

export function tokenLinesReader(file: Text, options: ReadOptions): Reader | undefined {
  const found = SEPARATORS.map((separator) => findColumns(file.head, separator)).find(Boolean);
  if (!found) return;
  const columns = found;
  const sample = file.head
    .slice(columns.headerLine)
    .flatMap((line) => (!isBreak(line) && parseLine(line, columns)) || []);
  const bareCharacter = (token: string): string => NUMBERED_CHARACTER.exec(token)?.[1] ?? token;
  const numbered =
    share(sample, ({ token }) => NUMBERED_CHARACTER.test(token)) > 0.95 &&
    isCharacterPerToken(sample.map(({ token }) => bareCharacter(token)));
  const tokenOf = ({ token }: TokenLine): string => (numbered ? bareCharacter(token) : token);
  const sampleTags = sample.map(({ tag }) => tag);
  const name = options.textOnly
    ? () => 'O'
    : labelNamer('The tag column', sampleTags, options.labelNames);
  const decode = tagDecoder(sample.map(tokenOf), options.labelNames ?? sampleTags);

  async function* read(): AsyncGenerator<(Draft | Problem)[]> {
    let items: (Draft | Problem)[] = [];
    let tokens: TokenLine[] = [];
    let fault: Problem | undefined;
    let start = 0;
    let started = false;
    const endSentence = (): void => {
      if (tokens.length > 0 || fault)
        items.push(
          convertRow(start, undefined, () =>
            fault
              ? refuse(fault)
              : decode(
                  tokens.map(tokenOf),
                  tokens.map(({ tag }) => name(tag)),
                ),
          ),
        );
      [tokens, fault] = [[], undefined];
    };
    for await (const { first, lines } of readLines(file)) {
      lines.forEach((text, index) => {
        if (isBreak(text)) return endSentence();
        const line = first + index;
        if (line === columns.headerLine) return;
        const parsed = line > columns.headerLine && parseLine(text, columns);
        if (parsed) {
          if (parsed.sentence && parsed.sentence !== tokens[0]?.sentence) endSentence();
          if (tokens.push(parsed) === 1) start = line;
          started = true;
        } else if (text.startsWith('#') && (tokens.length === 0 || text.includes(' = '))) return;
        else if (
          !started &&
          (line < columns.headerLine || isBreak(file.head[line] ?? '') || / \S+ \S/.test(text))
        )
          items.push({ code: 'above-header', line, text: excerpt(text.trim()) });
        else fault ??= { code: 'bad-tag', line, found: excerpt(text.trim()) };
      });
      yield items;
      items = [];
    }
    endSentence();
    yield items;
  }

  return { layout: { format: 'token per line', labelled: !options.textOnly }, read };
}
