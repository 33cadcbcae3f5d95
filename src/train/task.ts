// What each objective brings to the one training loop: its windows, its head and its scores.
import { labelsOf, scoreEntities } from '../evaluate/entities.ts';
import { toWindows, type Framing, type Runner, type Window } from '../evaluate/examples.ts';
import { scoreMasked } from '../evaluate/masked-tokens.ts';
import { maskableWindows, maskWindows } from '../evaluate/masking.ts';
import type { Model } from '../model-files/model.ts';
import { fitNerHead } from '../model-files/ner-head.ts';
import type { Head, Weights } from '../recipe/architecture.ts';
import type { Document, Span, Splits } from '../recipe/document.ts';
import type { Scores } from '../recipe/events.ts';
import { maskingNotices, type Masking } from '../recipe/masking.ts';
import type { Problem } from '../recipe/problem.ts';
import type { Objective } from '../recipe/recipe.ts';
import { Segmenter } from '../tokenize/segmenter.ts';
import { spansToTags } from '../tokenize/tags.ts';
import { createJoiner } from '../tokenize/units.ts';
import { pinsOf, type Pins } from './pins.ts';

export interface Task {
  head: Head;
  /** The model's, without a head that does not suit the task. */
  weights: Weights;
  windowsOf(document: Document): Window[];
  /** What the user should know, once `windowsOf` has seen the training split. */
  notices(): Problem[];
  /** What a checkpoint must keep, to make the same task again. */
  pins?(): Pins;
  /** Makes a step's windows into its examples. `key` seeds whatever is drawn. */
  examples(windows: Window[], key: number): Window[];
  score(runner: Runner, documents: Document[], signal?: AbortSignal): Promise<Scores>;
}

function mlmTask(model: Model, framing: Framing, { train }: Splits, settings: Masking = {}): Task {
  const segmenter = new Segmenter(model.wordLengths);
  const join = createJoiner(settings, segmenter);
  return {
    head: { objective: 'mlm' },
    weights: model.weights,
    windowsOf: (document) =>
      maskableWindows(framing, document.text, (tokens) => join(tokens, document)),
    notices: () => [
      ...maskingNotices(settings, train),
      ...(model.architecture.generator ? [{ code: 'replaced-token-detection' } as const] : []),
    ],
    pins: () => pinsOf(model, segmenter),
    examples: (windows, key) => maskWindows(model.tokenizer, windows, key),
    score: (runner, documents, signal) =>
      scoreMasked(
        { ...runner, ...framing },
        documents.map(({ text }) => text),
        signal,
      ),
  };
}

function nerTask(model: Model, framing: Framing, { train, dev, test }: Splits): Task {
  const labels = labelsOf(train);
  const { tags, weights, notice } = fitNerHead(model, labels);
  const untrained = [...labelsOf([...dev, ...test])].filter((label) => !labels.has(label));
  const faults = {
    'spans-off-tokens': { spans: 0, example: '' },
    'unknown-in-entities': { spans: 0, example: '' },
  };

  function windowsOf({ text, spans }: Document): Window[] {
    const tokens = model.tokenizer.encode(text);
    const { tagIds, inexact } = spansToTags(tokens, spans, tags);
    const note = (code: keyof typeof faults, { start, end }: Span) => {
      faults[code].spans++;
      faults[code].example ||= text.slice(start, end);
    };
    for (const span of inexact) note('spans-off-tokens', span);
    let token = 0;
    for (const span of spans) {
      let unknown = false;
      for (; token < tokens.ids.length && tokens.starts[token] < span.end; token++) {
        unknown ||=
          tokens.ends[token] > span.start && tokens.ids[token] === model.tokenizer.special.unknown;
      }
      if (unknown) note('unknown-in-entities', span);
    }
    return toWindows(framing, tokens.ids, tagIds);
  }

  return {
    head: { objective: 'ner', tags },
    weights,
    windowsOf,
    notices: () => [
      notice,
      ...(untrained.length > 0 ? [{ code: 'labels-not-trained', labels: untrained } as const] : []),
      ...Object.entries(faults)
        .filter(([, { spans }]) => spans > 0)
        .map(([code, facts]) => ({ code: code as keyof typeof faults, ...facts })),
    ],
    examples: (windows) => windows,
    score: (runner, documents, signal) =>
      scoreEntities({ ...runner, ...framing, tags }, documents, signal),
  };
}

export const TASKS: Record<
  Objective,
  (model: Model, framing: Framing, splits: Splits, masking?: Masking) => Task
> = {
  mlm: mlmTask,
  ner: nerTask,
};
