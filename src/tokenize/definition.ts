/** The spellings of the tokens that frame, pad and mask a window. */
export type SpecialTokens = Record<'first' | 'last' | 'mask' | 'unknown' | 'padding', string>;

export interface AddedToken {
  id: number;
  content: string;
  special: boolean;
  /** Whether the token takes in the white space before it, as RoBERTa's `<mask>` does. */
  lstrip: boolean;
}

export interface WordPieceDefinition {
  type: 'WordPiece';
  vocabulary: Record<string, number>;
  lowercase: boolean;
  stripAccents: boolean;
  splitChinese: boolean;
}

export interface BpeDefinition {
  type: 'BPE';
  vocabulary: Record<string, number>;
  merges: [string, string][];
  prefixSpace: boolean;
}

export interface UnigramDefinition {
  type: 'Unigram';
  /** Each piece with its log probability, in the order of their ids. */
  pieces: [string, number][];
  /** SentencePiece's normalisation rules, in base 64. */
  characterMap: string | undefined;
}

export type SchemeDefinition = WordPieceDefinition | BpeDefinition | UnigramDefinition;

/** A tokenizer as plain data, whichever files it came from. */
export type TokenizerDefinition = SchemeDefinition & {
  special: SpecialTokens;
  added: AddedToken[];
};

export const BERT_SPECIAL_TOKENS: SpecialTokens = {
  padding: '[PAD]',
  unknown: '[UNK]',
  first: '[CLS]',
  last: '[SEP]',
  mask: '[MASK]',
};

export const ROBERTA_SPECIAL_TOKENS: SpecialTokens = {
  first: '<s>',
  padding: '<pad>',
  last: '</s>',
  unknown: '<unk>',
  mask: '<mask>',
};

/** Every token's spelling by id. An id that no token has is a hole. */
export function tokenSpellings(definition: TokenizerDefinition): string[] {
  const spellings = definition.type === 'Unigram' ? definition.pieces.map(([piece]) => piece) : [];
  if (definition.type !== 'Unigram') {
    for (const [token, id] of Object.entries(definition.vocabulary)) spellings[id] = token;
  }
  for (const { id, content } of definition.added) spellings[id] = content;
  return spellings;
}
