// A model's predictions against held-out labels, alone or beside those of an earlier run.
import { duplicateKey } from '../corpus/split.ts';
import { pairedBootstrap, tally } from '../evaluate/bootstrap.ts';
import { confusionOf, errorsByKind, excerptOf, scoreUnseen } from '../evaluate/errors.ts';
import { scoreSpans } from '../evaluate/metrics.ts';
import type { Document, Span, Splits } from '../recipe/document.ts';
import { refuse } from '../recipe/problem.ts';
import type { BeforeAndAfter, Evaluation } from '../recipe/review.ts';

const SHOWN_ERRORS = 200;

const goldOf = (documents: Document[]): Span[][] => documents.map(({ spans }) => spans);

export function checkGold(documents: Document[]): void {
  if (documents.every(({ spans }) => spans.length === 0)) refuse({ code: 'no-gold-entities' });
}

export function evaluationOf(
  documents: Document[],
  predicted: Span[][],
  training?: Document[],
): Evaluation {
  const errors = Object.entries(errorsByKind(documents, predicted)).map(([kind, all]) => [
    kind,
    { count: all.length, first: all.slice(0, SHOWN_ERRORS).map(excerptOf) },
  ]);
  return {
    documents: documents.length,
    scores: scoreSpans(goldOf(documents), predicted),
    unseen: training && scoreUnseen(documents, predicted, training),
    confusion: confusionOf(documents, predicted),
    errors: Object.fromEntries(errors),
  };
}

/** Both against the documents' present labels. `earlier` is what the first model learnt from. */
export function beforeAndAfter(
  documents: Document[],
  predicted: Record<'before' | 'after', Span[][]>,
  earlier?: Splits,
): BeforeAndAfter {
  // Splits that the user gave may overlap, and then flatter both models alike.
  const keysOf = (split: Document[] = []): Set<string> =>
    new Set(split.map(({ text }) => duplicateKey(text)));
  const [learnt, heldOut] = [keysOf(earlier?.train), keysOf(earlier?.test)];
  const isFair = documents
    .map(({ text }) => duplicateKey(text))
    .map((key) => heldOut.has(key) || !learnt.has(key));
  const [gold, before, after] = [goldOf(documents), predicted.before, predicted.after].map((side) =>
    side.filter((_, index) => isFair[index]),
  );
  if (gold.length === 0) refuse({ code: 'no-shared-test-set' });
  const tallies = (side: Span[][]) => [side.map((spans, index) => tally(gold[index], spans))];
  return {
    documents: gold.length,
    seenBefore: documents.length - gold.length,
    before: scoreSpans(gold, before),
    after: scoreSpans(gold, after),
    difference: pairedBootstrap(tallies(before), tallies(after)),
  };
}
