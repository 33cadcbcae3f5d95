const count = (number: number, one: string, many = `${one}s`): string =>
  `${number.toLocaleString('en')} ${number === 1 ? one : many}`;

export const runWording = {
  unexpected: (facts: { reason: string }) => `Something unexpected went wrong: ${facts.reason}`,
  'bad-recipe': (facts: { setting: string; reason: string }) =>
    `The setting ${facts.setting} is not valid. ${facts.reason}.`,
  'no-webgpu': () =>
    'WebGPU is not available here, so Tagsmith runs on the processor, many times slower. ' +
    'For WebGPU use a current Chrome, Edge or Safari with hardware acceleration on, and update the graphics driver. ' +
    'On Linux, install Vulkan drivers and turn on chrome://flags/#enable-unsafe-webgpu.',
  'gpu-failed': (facts: { reason: string }) =>
    `The GPU failed: ${facts.reason}. Try again: a run continues from its last checkpoint.`,
  'gpu-out-of-memory': () =>
    'The GPU ran out of memory. Close other programs that use it, freeze the lower layers, ' +
    'shorten the windows or choose a smaller model.',
  'smaller-micro-batches': (facts: { tokens: number }) =>
    `GPU memory is short, so batches run in parts of ${count(facts.tokens, 'token')}. The result is the same.`,
  'nothing-to-train': () =>
    'There is no text to train on. Add documents, or check that they are not all in the dev or test split.',
  'nothing-to-score': () => 'There is no text to score. Add documents.',
  'no-training-entities': (facts: { documents: number }) =>
    `The training data has ${count(facts.documents, 'sentence')} and no entities, so NER has nothing to learn. ` +
    'Use a labelled corpus, or train MLM on this one.',
  'texts-in-training': (facts: { split: string; documents: number }) =>
    `The ${facts.split} split has ${count(facts.documents, 'text')} also found in the training split, which flatters its scores. ` +
    'The splits are used as given.',
  'held-out-of-mlm': (facts: { documents: number }) =>
    `MLM leaves out ${count(facts.documents, 'text')} that a later stage is scored on.`,
  'scored-on-sample': (facts: { scored: number; documents: number }) =>
    `To keep to the time budget, MLM is scored on ${facts.scored.toLocaleString('en')} of the ${count(facts.documents, 'held-out text')}.`,
  'labels-not-trained': (facts: { labels: string[] }) =>
    `The model does not learn ${facts.labels.join(', ')}, found only outside the training split. Those entities count as missed.`,
  'spans-off-tokens': (facts: { spans: number; example: string }) =>
    `In the training split, ${count(facts.spans, 'entity', 'entities')} cannot be tagged exactly, such as "${facts.example}": ` +
    'a boundary falls inside a token. Whole tokens are tagged instead.',
  'unknown-in-entities': (facts: { spans: number; example: string }) =>
    `In the training split the model's vocabulary cannot spell ${count(facts.spans, 'entity', 'entities')} in full, such as "${facts.example}". ` +
    'They are still learnt from their context; a model for this language would see more.',
  'texts-without-tokens': (facts: { documents: number }) =>
    `Training leaves out ${count(facts.documents, 'text')} in which the tokenizer finds nothing to learn from.`,
  'warming-mlm-head': (facts: { steps: number }) =>
    `This model has no trained MLM head, so one is first trained for ${count(facts.steps, 'step')} on the frozen encoder.`,
  'too-many-frozen': (facts: { frozen: number; layers: number }) =>
    `The model has ${count(facts.layers, 'layer')}, so ${facts.frozen} cannot be frozen. Freeze fewer.`,
  diverged: (facts: { step: number }) =>
    `The loss stopped being a finite number at step ${facts.step}. Lower the learning rate and train again.`,
  'kept-earlier-epoch': (facts: { step: number }) =>
    `Training stopped at step ${facts.step}, where the loss was no longer a finite number. The best earlier epoch is kept. A lower learning rate may do better.`,
  'predicts-nothing': () =>
    'The model finds none of the dev entities. Check that the labels sit on the right words and that the model suits the language, or add examples.',
  'nothing-yet': (facts: { steps: number }) =>
    `The model finds none of the dev entities after ${count(facts.steps, 'step')}, which is too few. Train for longer.`,
  'nothing-at-rate': (facts: { rate: number; usual: number }) =>
    `The model finds none of the dev entities, probably because the learning rate ${facts.rate} is far from this model's usual ${facts.usual}. Leave it to the default.`,
  'checkpoint-skipped': () =>
    'There is no room for a checkpoint. Training goes on, but could be resumed only from an earlier one. Free some disk space.',
  'other-checkpoint': () =>
    'The checkpoint belongs to a run with other settings, data or model. Go back to those, or train afresh without resuming.',
  'no-ner-head': () =>
    'This model has no entity labels. Fine-tune it for NER first, or choose a model that was.',
  'no-mlm-head': () => 'This model cannot fill masks. Train it with MLM first.',
  'no-mask-in-text': () => 'Put [MASK] where the model should fill in a token.',
};
