import { formatCount } from '../format.ts';

export const maskingWording = {
  'nothing-but-words-to-mask': () =>
    'This text has no labelled entities and there is no word list, so it is masked by whole word.',
  'phrases-unused': () =>
    'Masking by token does not use the word list. Mask by word or by entity to keep its entries together.',
  'too-many-phrases': (facts: { limit: number }) =>
    `A word list may have ${formatCount(facts.limit)} entries. Keep the terms of your own field: common words are found without a list.`,
  'masking-without-mlm': (facts: { flag: string }) =>
    `${facts.flag} is for adaptation. Leave it out, or use it with "tagsmith train mlm".`,
};
