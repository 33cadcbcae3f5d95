import { formatCount } from '../format.ts';

export const adaptWording = {
  'held-out-cut': (facts: { documents: number }) =>
    `Text that a later stage is scored on was cut out of ${formatCount(facts.documents)} of the longer texts. MLM trains on the rest of them.`,
  'texts-selected': (facts: {
    method: 'nearest' | 'random';
    picked: number;
    distinct: number;
    given: number;
    samples: { task: string; picked: string }[];
  }) =>
    `Picked ${formatCount(facts.picked)} of ${formatCount(facts.distinct)} distinct texts (${formatCount(facts.given)} with duplicates), ` +
    (facts.method === 'random' ? 'at random.' : "as the nearest to the task's.") +
    facts.samples.map(({ task, picked }) => `\nFor “${task}”: “${picked}”`).join(''),
  'nothing-to-adapt-on': () =>
    'No text is left to adapt on: all of it is dev or test text of a later stage, or none of it shares a word with the task. Add other text.',
  'no-task-to-follow': () =>
    'The settings select and taskText need an MLM stage with a later stage, whose text is the task. Add that stage, or take them out.',
  'stage-reused': (facts: { stage: number }) =>
    `Stage ${facts.stage} is reused from an earlier run with the same model, data, settings and seed.`,
  'no-loss-without-head': () =>
    'This model has no trained MLM head, so it has no MLM loss to tell how foreign a corpus is. Go by the overlap. Adaptation still works: it trains a head first.',
  'not-ner-recipe': (facts: { name: string }) =>
    `${facts.name} does not end in NER, so it has no F1 to compare. Add an NER stage.`,
  'no-test-entities': (facts: { name: string }) =>
    `${facts.name} has no test split with entities, so there is nothing to compare it on. Add test data.`,
  'comparison-deleted': () => 'This comparison has been deleted. Set up a new one.',
  'comparison-data-changed': () =>
    'The test split has changed since this comparison began, so new scores would not be comparable. Set up a new one.',
  'other-test-split': (facts: { name: string; first: string }) =>
    `${facts.name} is tested on other documents than ${facts.first}. Give both the same NER data and the same recipe seed.`,
};
