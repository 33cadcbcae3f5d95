import type { Architecture, Head, Weights } from '../recipe/architecture.ts';
import type { Problem } from '../recipe/problem.ts';
import type { ModelRates } from '../recipe/settings.ts';
import type { TokenizerDefinition } from '../tokenize/definition.ts';
import type { Tokenizer } from '../tokenize/tokenizer.ts';
import type { Family } from './families.ts';

export interface Model {
  family: Family;
  architecture: Architecture;
  tokenizer: Tokenizer;
  tokenizerDefinition: TokenizerDefinition;
  /** A head's weights are there whole or not at all. */
  weights: Weights;
  /** The names of a trained NER head's outputs. */
  tags?: string[];
  /** Tokens in a window: as many as Tagsmith trained it on, or else as it has positions for. */
  maxLength: number;
  /** By Tagsmith, whose heads start every entity with B-. Another program's may use IOB1. */
  trainedHere: boolean;
  /** The words that a stopped stage found in its texts, from `Segmenter.record`. */
  wordLengths?: Uint16Array;
  /** What someone who trains this model should know. */
  notices: Problem[];
  defaults: ModelRates;
}

/** The head that the model has weights for, if any. */
export function trainedHead({ tags, weights, architecture }: Model): Head | undefined {
  if (tags) return { objective: 'ner', tags };
  return weights.has('mlm.bias') || architecture.generator ? { objective: 'mlm' } : undefined;
}
