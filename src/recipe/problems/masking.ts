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

  'generator-without-discriminator': () =>
    'A generator is for adapting an ELECTRA discriminator, and this model is not one. Leave the generator out.',
  'not-a-generator': () =>
    'The generator has no masked-language head. Choose the model that was published with the discriminator, whose name usually ends in "generator".',
  'generator-misfit': () =>
    'The generator and the discriminator differ in vocabulary or embedding size, so they cannot share embeddings. Choose the generator that was published with this discriminator, or "scratch" for a new one.',
  'generator-found': (facts: { name: string }) => `The generator is ${facts.name}.`,
  'generator-not-found': (facts: { name: string }) =>
    `The matching generator, ${facts.name}, could not be loaded. It would make harder replacements than a new one. To use it, add it on the model screen and start a new run, or name it with --generator.`,
  'replaced-token-detection': () =>
    'ELECTRA adapts by spotting the tokens that a generator has replaced. Its loss is the generator’s plus 50 times its own, so it cannot be compared with other models’. Perplexity is the generator’s.',
  'warming-generator': (facts: { steps: number }) =>
    `The generator is new, or does no better than chance, so it first trains alone for ${formatCount(facts.steps)} steps.`,
  'onnx-discriminator': () =>
    'An adapted ELECTRA discriminator has no use as ONNX. Train it to find entities first, or export safetensors.',
};
