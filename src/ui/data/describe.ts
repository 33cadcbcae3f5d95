// What the readers report, in the page's words.
import type { FileLayout, SplitName } from '../../recipe/corpus.ts';
import type { Document } from '../../recipe/document.ts';
import { formatPlace } from '../../recipe/format.ts';

export const splitTitles: Record<SplitName, string> = {
  train: 'Train set',
  dev: 'Dev set',
  test: 'Test set',
};

/** By the stored terms. The others are names, such as CSV. */
const TERMS: Record<string, string> = {
  'token per line': 'A token a line',
  'plain text': 'Plain text',
  text: 'Text',
  'tokens and tags': 'Tokens and tags',
  spans: 'Spans',
  'entity strings': 'Entity strings',
  'code-points': 'Offsets in code points',
  'utf-16': 'Offsets in UTF-16 units',
  exclusive: 'Exclusive ends',
  inclusive: 'Inclusive ends',
};

export const encodingName = (encoding: string): string =>
  encoding.replace('GB18030', 'GBK (GB18030)');

export const layoutOf = ({ format, encoding, offsets }: FileLayout): string =>
  [...format.split(', '), encoding && encodingName(encoding), offsets?.unit, offsets?.end]
    .flatMap((term) => (term ? (TERMS[term] ?? term) : []))
    .join(' · ');

export const placeOf = ({ file, line }: Pick<Document, 'file' | 'line'>): string =>
  formatPlace({ file: file.split('/').at(-1), line });
