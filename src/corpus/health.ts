// What is worth knowing about a corpus before training, gathered while it streams past.
import type { FileReport, Health, SplitName } from '../recipe/corpus.ts';
import type { Document } from '../recipe/document.ts';
import type { Problem } from '../recipe/problem.ts';
import type { CorpusBatch } from './read.ts';
import { excerpt } from './reader.ts';
import { hashText, SeenTexts } from './seen-texts.ts';
import { duplicateKey } from './split.ts';

const EXAMPLES = 3;
const RARE_BELOW = 10;
/** Bounds memory. Strings first met after this many others are not compared. */
const MAX_STRINGS = 500_000;
const SHORTEST_BIN = 3;
const LANGUAGE_SAMPLE = 200_000;
/** The low bits of a seen text's number say where it has been; the rest hash its labels. */
const SIDES = { train: 1, dev: 2, test: 2 };
const BOTH_SIDES = 3;

/** Counts occurrences of one finding and keeps the first few as examples. */
export class Tally {
  private count = 0;
  private readonly examples = new Set<string>();

  add(example: () => string): void {
    this.count++;
    if (this.examples.size < EXAMPLES) this.examples.add(example());
  }

  /** The finding, unless nothing was counted. */
  finding(code: Problem['code'], facts?: object): Problem[] {
    const { count, examples } = this;
    return count > 0 ? [{ code, count, examples: [...examples], ...facts } as Problem] : [];
  }
}

const quoteDocument = ({ text, file, line }: Document): string =>
  `"${excerpt(text.replace(/\s+/g, ' '), 24)}" (${file.split('/').at(-1)}, line ${line})`;

/** Which kind of model suits the text. */
function languageOf(text: string): Health['language'] {
  const share = (pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / text.length;
  if (share(/\p{sc=Han}/gu) > 0.2 && share(/\p{sc=Hiragana}/gu) < 0.05) return 'zh';
  return share(/\b(the|of|and|to|is|for|with|at|from|that)\b/gi) > 0.004 ? 'en' : 'multilingual';
}

export class HealthCheck {
  private readonly totals = { documents: 0, entities: 0, characters: 0 };
  private readonly types = new Map<string, number>();
  private readonly lengths: number[] = [];
  private readonly seen = new SeenTexts();
  /** Each entity string's first type, or nothing once it has been counted as inconsistent. */
  private readonly strings = new Map<number, string | undefined>();
  private readonly splits: Map<string, SplitName | undefined>;
  private readonly overlaps = new Tally();
  private readonly inconsistent = new Tally();
  private readonly duplicates = new Tally();
  private readonly conflicts = new Tally();
  private readonly shared = new Tally();
  private sample = '';

  constructor(files: FileReport[]) {
    this.splits = new Map(files.map(({ name, split }) => [name, split]));
  }

  add({ documents, problems }: CorpusBatch): void {
    for (const problem of problems)
      if (problem.code === 'span-overlap') this.overlaps.add(() => problem.span);
    for (const document of documents) {
      const { text, spans } = document;
      this.totals.documents++;
      this.totals.entities += spans.length;
      this.totals.characters += text.length;
      if (this.sample.length < LANGUAGE_SAMPLE) this.sample += `${text.slice(0, 1000)} `;
      const bin = Math.max(SHORTEST_BIN, Math.ceil(Math.log2(text.length)));
      this.lengths[bin] = (this.lengths[bin] ?? 0) + 1;
      let labels = '';
      for (const { start, end, label } of spans) {
        const entity = text.slice(start, end);
        labels += entity + label;
        this.addEntity(entity, label);
      }
      this.addText(document, hashText(duplicateKey(labels)) << 2);
    }
  }

  private addEntity(entity: string, label: string): void {
    this.types.set(label, (this.types.get(label) ?? 0) + 1);
    const key = hashText(entity);
    const first = this.strings.get(key);
    if (first !== undefined && first !== label) {
      this.inconsistent.add(() => `${excerpt(entity)} (${first} and ${label})`);
      this.strings.set(key, undefined);
    } else if (this.strings.size < MAX_STRINGS && !this.strings.has(key))
      this.strings.set(key, label);
  }

  private addText(document: Document, labels: number): void {
    const key = hashText(duplicateKey(document.text));
    const side = SIDES[this.splits.get(document.file) ?? 'train'];
    const earlier = this.seen.get(key);
    this.seen.set(key, (earlier ?? labels) | side);
    if (earlier === undefined) return;
    const example = (): string => quoteDocument(document);
    this.duplicates.add(example);
    if ((earlier & ~BOTH_SIDES) !== labels) this.conflicts.add(example);
    if ((earlier & side) === 0) this.shared.add(example);
  }

  report(): Health {
    const types = [...this.types].map(([label, count]) => ({ label, count }));
    types.sort((a, b) => b.count - a.count);
    const rare = new Tally();
    for (const { label, count } of types)
      if (count < RARE_BELOW) rare.add(() => `${label} (${count})`);
    const lengths = Array.from(this.lengths, (count = 0, bin) => ({ upTo: 2 ** bin, count }));
    return {
      ...this.totals,
      language: languageOf(this.sample),
      types,
      lengths: lengths.slice(lengths.findIndex(({ count }) => count > 0)),
      findings: [
        ...this.shared.finding('texts-in-two-splits'),
        ...this.conflicts.finding('conflicting-duplicates'),
        ...this.inconsistent.finding('inconsistent-strings'),
        ...this.overlaps.finding('overlapping-spans'),
        ...rare.finding('rare-types', { least: RARE_BELOW }),
        ...this.duplicates.finding('duplicate-texts'),
      ],
    };
  }
}
