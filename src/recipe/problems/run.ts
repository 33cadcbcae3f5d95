export const runWording = {
  unexpected: (facts: { reason: string }) => `Something unexpected went wrong: ${facts.reason}`,
  'bad-recipe': (facts: { setting: string; reason: string }) =>
    `The setting ${facts.setting} is not valid. ${facts.reason}.`,
};
