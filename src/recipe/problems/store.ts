export const storeWording = {};
