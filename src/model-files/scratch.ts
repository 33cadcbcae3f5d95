import { windowLength } from '../recipe/architecture.ts';
import { refuse } from '../recipe/problem.ts';
import { BERT_SPECIAL_TOKENS, type TokenizerDefinition } from '../tokenize/definition.ts';
import { createTokenizer } from '../tokenize/tokenizer.ts';
import { buildWordPiece } from '../tokenize/vocabulary.ts';
import { toArchitecture } from './config.ts';
import { families, trainingDefaults } from './families.ts';
import type { Model } from './model.ts';

const TINY_BERT = {
  num_hidden_layers: 2,
  hidden_size: 64,
  num_attention_heads: 4,
  intermediate_size: 256,
  max_position_embeddings: 128,
};

/** A tiny BERT with a vocabulary from the texts. It has no weights: the engine draws them. */
export async function scratchModel(texts: string[]): Promise<Model> {
  const special = BERT_SPECIAL_TOKENS;
  const tokenizerDefinition: TokenizerDefinition = {
    ...buildWordPiece(texts, special),
    special,
    added: [],
  };
  const tokenizer = createTokenizer(tokenizerDefinition);
  const family = families.bert;
  const architecture = toArchitecture(family, TINY_BERT, { vocabularySize: tokenizer.size });
  return {
    family,
    architecture,
    tokenizer,
    tokenizerDefinition,
    weights: {
      has: () => false,
      read: async (name) => refuse({ code: 'weight-missing', tensors: [name] }),
    },
    maxLength: windowLength(architecture),
    trainedHere: false,
    notices: [],
    defaults: trainingDefaults(family, architecture),
  };
}
