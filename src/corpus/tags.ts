// Tokens with one tag each, in any of the usual schemes, to text with spans.
import type { Span } from '../recipe/document.ts';
import { refuse } from '../recipe/problem.ts';
import { excerpt, share, UNNAMED_TYPE } from './reader.ts';

export const CJK =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u3000-\\u303f\\u30fc\\uff00-\\uffef';
export const HAS_CJK = new RegExp(`[${CJK}]`, 'u');
const NO_SPACE_AFTER = new RegExp(`[${CJK}\\s]$`, 'u');
const NO_SPACE_BEFORE = new RegExp(`^[${CJK}\\s]`, 'u');

/** A type may hold spaces, unless they make it a list of tags. */
const PREFIXED = /^([BIMESLUW])(?:[-_]((?!.*\s(?:O\b|[BIMES]-)).{1,80}))?$/i;
const SUFFIXED = /^(\S{1,80})[-_]([BIMES])$/;
/** `LOC`, `12=LOC`, or an entry of `id2label` or `label2id`. */
const NAMED_NUMBER = /^(?:(-?\d+)\s*[=:]\s*)?(.*?)(?:\s*[=:]\s*(\d+))?$/s;

interface Tag {
  /** Absent outside entities. */
  type?: string;
  opens?: boolean;
  closes?: boolean;
}

export const isOutside = (tag: string): boolean => tag === 'O' || tag === 'o';
export const isTag = (tag: string): boolean =>
  isOutside(tag) || PREFIXED.test(tag) || SUFFIXED.test(tag);
export const isNumber = (value: string): boolean => /^-?\d+$/.test(value);

/** Tags that are bare types, as in `PERSON`, mark no boundaries: `O` and a few names. */
export const areBareTypes = (tags: string[]): boolean =>
  share(tags, isOutside) > 0.3 &&
  tags.every((tag) => isOutside(tag) || (tag.length > 1 && !isTag(tag))) &&
  share(tags, (tag) => /^\p{L}[^\s]*$/u.test(tag)) === 1 &&
  !tags.every(isOutside);

function parseTag(tag: string, bareTypes: boolean): Tag {
  if (isOutside(tag)) return {};
  const prefixed = PREFIXED.exec(tag);
  const suffixed = SUFFIXED.exec(tag);
  const position = (prefixed?.[1] ?? suffixed?.[2])?.toUpperCase();
  if (!position)
    return bareTypes ? { type: tag } : refuse({ code: 'bad-tag', found: excerpt(tag) });
  return {
    type: (prefixed ? prefixed[2] : suffixed?.[1]) ?? UNNAMED_TYPE,
    opens: 'BSUW'.includes(position),
    closes: 'ELSUW'.includes(position),
  };
}

/** Returns a look-up from a label to its name. Numbers in `sample` must have names. */
export function labelNamer(
  column: string,
  sample: string[],
  names: string[] | undefined,
): (label: string) => string {
  if (sample.length === 0 || share(sample, isNumber) < 0.9) return (label) => label;
  if (!names?.length) {
    const numbers = [...new Set(sample.filter(isNumber))].map(Number).sort((a, b) => a - b);
    refuse({ code: 'label-names-needed', column, numbers: numbers.slice(0, 50) });
  }
  const byNumber = new Map(
    names.map((entry, index) => {
      const [, before, name, after] = NAMED_NUMBER.exec(entry.trim())!;
      return [before ?? after ?? String(index), name];
    }),
  );
  return (label) => byNumber.get(label) || refuse({ code: 'label-unnamed', label });
}

const isOneCharacter = (token: string): boolean =>
  token.length === 1 || (token.length === 2 && token.codePointAt(0)! > 0xffff);

export const isCharacterPerToken = (sample: string[]): boolean =>
  share(sample, isOneCharacter) >= 0.9 && sample.some((token) => HAS_CJK.test(token));

export type TagDecoder = (tokens: string[], tags: string[]) => { text: string; spans: Span[] };

/**
 * A space goes only between two tokens that are not CJK, and never between the characters of a
 * character-per-token file. As in conlleval, an inside tag after `O` or another type opens a span.
 */
export function tagDecoder(sampleTokens: string[], sampleTags: string[]): TagDecoder {
  const byCharacter = isCharacterPerToken(sampleTokens);
  const bareTypes = areBareTypes(sampleTags);
  const parsed = new Map<string, Tag>();
  const spaced = (left: string, right: string): boolean =>
    !(byCharacter && (isOneCharacter(left) || isOneCharacter(right))) &&
    !NO_SPACE_AFTER.test(left.slice(-2)) &&
    !NO_SPACE_BEFORE.test(right);

  return (tokens, tags) => {
    if (tokens.length !== tags.length)
      refuse({ code: 'tag-count', tokens: tokens.length, tags: tags.length });
    const spans: Span[] = [];
    let text = '';
    let open: Span | undefined;
    tokens.forEach((token, index) => {
      if (index > 0 && spaced(tokens[index - 1], token)) text += ' ';
      const start = text.length;
      text += token;
      let tag = parsed.get(tags[index]);
      if (!tag) parsed.set(tags[index], (tag = parseTag(tags[index], bareTypes)));
      if (!tag.type) open = undefined;
      else if (open?.label === tag.type && !tag.opens) open.end = text.length;
      else spans.push((open = { start, end: text.length, label: tag.type }));
      if (tag.closes) open = undefined;
    });
    return { text, spans };
  };
}
