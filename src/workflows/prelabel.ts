// Labels raw text by a model or a word list, and filters what they find.
import type { Document, ScoredSpan, Span } from '../recipe/document.ts';
import { errorText, refuse } from '../recipe/problem.ts';
import { ruleNames, type RuleCount, type Rules, type WordList } from '../recipe/review.ts';
import { phraseFinder } from '../tokenize/phrases.ts';

/** Gives each text's entities in turn. */
export type Labeller = (texts: string[]) => AsyncIterable<Span[]> | Iterable<Span[]>;

const EXAMPLES = 5;

export function wordListLabeller(listed: WordList['entries'], matchCase: boolean): Labeller {
  // An accent is one character or two, in the list and in the text.
  const entries = listed.flatMap(({ word, label }) =>
    [...new Set([word, word.normalize('NFC'), word.normalize('NFD')])].map((word) => ({
      word,
      label,
    })),
  );
  const find = phraseFinder(
    entries.map(({ word }) => word),
    matchCase,
  );
  return function* (texts) {
    for (const text of texts) {
      const spans: Span[] = [];
      find(text, (start, end, entry) => spans.push({ start, end, label: entries[entry].label }));
      yield spans;
    }
  };
}

/** Copies of the documents, with the labeller's entities in place of their own. */
export async function* labelDocuments(
  documents: Document[],
  labeller: Labeller,
): AsyncGenerator<Document> {
  let done = 0;
  for await (const spans of labeller(documents.map(({ text }) => text)))
    yield { ...documents[done++], spans };
}

export async function labelAll(
  documents: Document[],
  labeller: Labeller,
  onProgress: (share: number) => unknown,
): Promise<Document[]> {
  const labelled: Document[] = [];
  for await (const document of labelDocuments(documents, labeller))
    await onProgress(labelled.push(document) / documents.length);
  return labelled;
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch (error) {
    refuse({ code: 'bad-pattern', reason: errorText(error) });
  }
}

type Test = (text: string, span: Partial<ScoredSpan>) => boolean;

/** For each rule that is set, whether an entity breaks it. */
function testsOf(rules: Rules): Partial<Record<keyof Rules, Test | false>> {
  const { keepTypes, minConfidence, minLength, maxLength, denyPattern, denyList = [] } = rules;
  const pattern = denyPattern ? compile(denyPattern) : undefined;
  const denied = new Set(denyList.map((word) => word.toLowerCase()));
  return {
    keepTypes: keepTypes && ((_, { label = '' }) => !keepTypes.includes(label)),
    minConfidence: !!minConfidence && ((_, { score = 1 }) => score < minConfidence),
    minLength: !!minLength && ((text) => [...text].length < minLength),
    maxLength: !!maxLength && ((text) => [...text].length > maxLength),
    denyPattern: pattern && ((text) => pattern.test(text)),
    denyList: denied.size > 0 && ((text) => denied.has(text.toLowerCase())),
  };
}

/** Filters entities, and counts each removed one under the first rule that it breaks. */
export class RuleFilter {
  found = 0;
  kept = 0;
  readonly removed: RuleCount[];
  private readonly tests: ReturnType<typeof testsOf>;

  constructor(rules: Rules) {
    this.tests = testsOf(rules);
    this.removed = (Object.keys(ruleNames) as (keyof Rules)[])
      .filter((rule) => this.tests[rule])
      .map((rule) => ({ rule, count: 0, examples: [] }));
  }

  apply(document: Document): Document {
    const spans = document.spans.filter((span) => {
      const text = document.text.slice(span.start, span.end);
      const broken = this.removed.find(({ rule }) => (this.tests[rule] as Test)(text, span));
      if (!broken) return true;
      broken.count++;
      if (broken.examples.length < EXAMPLES && !broken.examples.includes(text))
        broken.examples.push(text);
      return false;
    });
    this.found += document.spans.length;
    this.kept += spans.length;
    return { ...document, spans };
  }
}
