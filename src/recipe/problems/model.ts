export const modelWording = {};
