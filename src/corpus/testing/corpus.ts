import { readFileSync } from 'node:fs';
import { describeProblem } from '../../recipe/problem.ts';
import { toEntities } from '../entities.ts';
import { readCorpus } from '../read.ts';

export const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));
export const cases = JSON.parse(fixture('cases/expected.json').toString());
export const file = (name, content) => ({ name, blob: new Blob([content]) });
export const jsonl = (...records) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A document as `[text](TYPE)`, which shows text and spans at a glance. */
export const marked = ({ text, spans }) =>
  spans.reduceRight(
    (result, { start, end, label }) =>
      `${result.slice(0, start)}[${result.slice(start, end)}](${label})${result.slice(end)}`,
    text,
  );

export async function readFiles(files, options?) {
  const corpus = await readCorpus(files, options);
  return {
    ...corpus,
    marked: corpus.documents.map(marked),
    messages: corpus.problems.map(describeProblem),
    json: corpus.documents.map(({ text, spans }) => ({ text, entities: toEntities(text, spans) })),
  };
}

export const read = (content, options?, name = 'data') => readFiles([file(name, content)], options);

/** The reverse of `marked`. */
export function labelled(source) {
  const document = { id: '1', file: 'data', line: 1, text: '', spans: [] };
  for (const [whole, entity, label] of source.matchAll(/\[(.+?)\]\((.+?)\)|./gsu)) {
    const start = document.text.length;
    document.text += entity ?? whole;
    if (label) document.spans.push({ start, end: document.text.length, label });
  }
  return document;
}
