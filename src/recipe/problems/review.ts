import { formatCount } from '../format.ts';

export const reviewWording = {
  'no-gold-entities': () =>
    'There are no entities to score against. Choose labelled data, or predict on this text.',
  'bad-pattern': (facts: { reason: string }) =>
    `The pattern is not a regular expression (${facts.reason}). Put \\ before a bracket or other sign that is meant as text.`,
  'word-list-empty': () =>
    'The word list has no words. Give one a line, with its type in a second column if it has one.',
  'word-list-types': (facts: { types: number; example: string }) =>
    `The word list's second column has ${formatCount(facts.types)} values, such as "${facts.example}", too many for entity types. ` +
    'Name the columns "word" and "type" in a first row, or put quotes around words that hold a comma.',
  'word-left-out': (facts: { text: string; limit: number }) =>
    `"${facts.text}" is left out: it needs a word of 1 to ${facts.limit} characters and, as the other rows have, a type.`,
  'word-with-two-types': (facts: { word: string; kept: string; other: string }) =>
    `"${facts.word}" is listed as ${facts.kept} and as ${facts.other}. It is labelled ${facts.kept}.`,
  'entities-not-held': () =>
    'The entities that were found are no longer in memory. Find them again.',
  'nothing-reviewed': () => 'No document has been reviewed yet. Label or confirm some first.',
  'no-shared-test-set': () =>
    'The earlier model learnt from all of these documents, so they cannot tell the two apart. Compare runs with the same seed.',
  'endpoint-invalid': () =>
    "The endpoint's address must start with http:// or https:// and hold no login. It usually ends in /v1.",
  'endpoint-unreachable': (facts: { host: string }) =>
    `${facts.host} did not answer. Check the address and the key, and that the server is running and does not redirect. ` +
    "From a page it must also allow the page's origin (for Ollama, OLLAMA_ORIGINS).",
  'endpoint-refused': (facts: { host: string; status: number; reason: string }) =>
    `${facts.host} answered ${facts.status} (${facts.reason}). Check the address, the model's name and the key.`,
  'opinion-unreadable': () =>
    "The endpoint's reply holds no list of entities. Ask again, or choose a larger model.",
  'opinion-text-too-long': (facts: { limit: number }) =>
    `Nothing was sent: a second opinion takes documents of up to ${formatCount(facts.limit)} characters.`,
};
