// Entities that come as strings, with no offsets.
import type { Span } from '../recipe/document.ts';
import { refuse } from '../recipe/problem.ts';
import { contains, spanClaims } from './overlaps.ts';
import { best, excerpt } from './reader.ts';

const SEPARATORS = [',', '，', '、', ';', '；', '|', '\n', '\t', '/', ' '];
const NO_ENTITIES = /^(null|none|nan|n\/?a|\\N|-|无|没有)$/i;
const WORD_CHARACTERS = /^[\p{sc=Latin}\p{M}\d]{2}$/u;

export const splitsLatinWord = (text: string, offset: number): boolean =>
  offset > 0 && WORD_CHARACTERS.test(text.slice(offset - 1, offset + 1));

/** Capitals, full-width forms and odd spaces, each to one plain character, so offsets hold. */
const fold = (text: string): string =>
  text.replace(/[A-Z\u00a0\u3000\uff01-\uff5e]+/g, (run) => run.normalize('NFKC').toLowerCase());
const FOLDABLE = /[ -~\u00a0\u3000\uff01-\uff5e]/;

/** Where an entity stands on its own. Another case or width counts only if the exact one is absent. */
export function occurrences(text: string, entity: string): number[] {
  const search = (within: string, sought: string): number[] => {
    const starts = [];
    for (let at = within.indexOf(sought); at >= 0; at = within.indexOf(sought, at + 1)) {
      if (splitsLatinWord(text, at) || splitsLatinWord(text, at + sought.length)) continue;
      starts.push(at);
      at += sought.length - 1;
    }
    return starts;
  };

  const exact = search(text, entity);
  return exact.length > 0 || !FOLDABLE.test(entity) ? exact : search(fold(text), fold(entity));
}

export const isInText = (text: string, entity: string): boolean =>
  occurrences(text, entity).length > 0;

const pieces = (cell: string, separator: string | undefined): string[] =>
  (separator ? cell.split(separator) : [cell]).map((piece) => piece.trim()).filter(Boolean);

/** The separator that most often turns a cell that is not in its text into strings that are. */
export function guessSeparator(sample: { text: string; cell: string }[]): string | undefined {
  const lists = sample.filter(({ text, cell }) => cell && !isInText(text, cell));
  const evidence = (separator: string): number =>
    lists.filter(({ text, cell }) => pieces(cell, separator).every((s) => isInText(text, s)))
      .length;
  const separator = best(SEPARATORS, evidence)!;
  if (evidence(separator) > 0) return separator;
  // Names that stand side by side in the text prove nothing, but hardly any name holds these.
  return [...'、;；|'].find((mark) => sample.some(({ cell }) => cell.includes(mark)));
}

/** Splits by the file's separator, and by another where a row was typed differently. */
export function splitStrings(text: string, cell: string, separator: string | undefined): string[] {
  if (NO_ENTITIES.test(cell) && (cell.length === 1 || !isInText(text, cell))) return [];
  return pieces(cell, separator).flatMap((piece) => {
    if (isInText(text, piece)) return [piece];
    const parts = piece.split(/[,，、;；|\n\t]/).flatMap((part) => pieces(part, undefined));
    return parts.some((part) => isInText(text, part)) ? parts : [piece];
  });
}

/**
 * Labels every occurrence, longest string first. A string found only inside longer ones is
 * returned there once, to be reported with the other overlaps.
 */
export function locateStrings(text: string, entities: { quote: string; label: string }[]): Span[] {
  if (entities.length === 0) return [];
  const claim = spanClaims(text);
  const longestFirst = entities
    .map((entity) => ({ ...entity, starts: occurrences(text, entity.quote) }))
    .sort((a, b) => b.quote.length - a.quote.length);
  const missing = longestFirst.filter(({ starts }) => starts.length === 0);
  if (missing.length > 0)
    refuse({ code: 'string-not-found', entities: missing.map(({ quote }) => excerpt(quote)) });
  return longestFirst.flatMap(({ quote, label, starts }) => {
    const found = starts.map((start) => {
      const span = { start, end: start + quote.length, label };
      return { span, rival: claim(span) };
    });

    const free = found.filter(({ rival }) => !rival);
    if (free.length > 0) return free.map(({ span }) => span);
    const crossed = found.find(({ span, rival }) => !contains(rival!, span))?.rival;
    if (!crossed) return [found[0].span];
    const other = excerpt(text.slice(crossed.start, crossed.end));
    return refuse({ code: 'strings-cross', entity: excerpt(quote), other });
  });
}
