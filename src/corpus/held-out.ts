// Takes the text that a model will be scored on out of the text that it adapts to.
import type { Document } from '../recipe/document.ts';
import { duplicateKey } from './split.ts';
import { hasLetters, TextFinder } from './text-finder.ts';

/** About three words, or five Chinese characters. Anything shorter occurs everywhere by chance. */
const LEAST_LETTERS = 15;
const SENTENCE_END = /[\n。！？]|[.!?]\s/;

const isTelling = (text: string): boolean => hasLetters(text, LEAST_LETTERS);

/** The parts of a document that the stretches leave, each with the spans that it holds whole. */
function partsAround(document: Document, stretches: [number, number][]): Document[] {
  const { text, spans } = document;
  let [start, next] = [0, 0];
  return [...stretches, [text.length, text.length]].map(([end, resume]) => {
    const part: Document = { ...document, text: text.slice(start, end), spans: [] };
    for (; next < spans.length && spans[next].end <= end; next++) {
      const span = {
        ...spans[next],
        start: spans[next].start - start,
        end: spans[next].end - start,
      };
      if (span.start >= 0) part.spans.push(span);
    }
    start = resume;
    return part;
  });
}

/**
 * Gives what is left of a document: itself, nothing, or its parts around each held-out text or
 * sentence. A short held-out text only removes documents that say nothing else.
 */
export function heldOutRemover(heldOut: Document[]): (document: Document) => Document[] {
  const sentences = heldOut.flatMap(({ text }) => [text, ...text.split(SENTENCE_END)]);
  const texts = [...new Set(sentences)].filter(Boolean);
  const keyOf = (text: string): string =>
    duplicateKey(text.normalize('NFKC').replace(/\p{P}/gu, ''));
  const shortKeys = new Set(texts.filter((text) => !isTelling(text)).map(keyOf));
  const finder = new TextFinder(texts.filter(isTelling));
  return (document) => {
    const { text } = document;
    const stretches = finder.find(text);
    if (stretches.length === 0)
      return !isTelling(text) && shortKeys.has(keyOf(text)) ? [] : [document];
    return partsAround(document, stretches).filter((part) => isTelling(part.text));
  };
}
