// What `#wording` is in a browser.
export const wording = {};
