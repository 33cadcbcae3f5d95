export const corpusWording = {};
