export const storeWording = {
  'disk-full': () =>
    'There is no room left to save this. What was saved before is safe. Free some disk space, or delete runs and models you no longer need, and try again.',
  'storage-failed': (facts: { reason: string }) =>
    `The browser's storage could not be used (${facts.reason}). Allow this site to store data, leave private browsing, and reload.`,
  'newer-format': (facts: { key: string; version: number }) =>
    `"${facts.key}" was saved by a newer Tagsmith (format ${facts.version}) and has been left untouched. Update Tagsmith to open it.`,
  'damaged-record': (facts: { key: string }) =>
    `Part of the saved item "${facts.key}" is missing. Delete it and create it again.`,
  deleted: (facts: { what: 'run' | 'model' }) =>
    `That ${facts.what} is no longer stored in this browser. Choose another one.`,
  'model-in-use': (facts: { run: string }) =>
    `The unfinished run "${facts.run}" needs this model to continue. Finish or delete that run first.`,
  'run-busy': () => 'Another tab is training this run. Pause it there first.',
  'insecure-page': () =>
    'Browsers allow training only on a secure page. Open Tagsmith at an https:// address, or on localhost.',
  'sample-missing': () =>
    'The sample could not be fetched. Check that the page is still being served, and try again.',
  'worker-died': () =>
    'A background part of the page stopped, perhaps for lack of memory. Close other tabs and try again: a run resumes from its last checkpoint.',
  'gpu-gone': () =>
    'The GPU was lost and has not come back. Restart the browser: a run resumes from its last checkpoint.',
  recovered: () =>
    'The GPU or a background part of the page failed. The run went back to its last checkpoint by itself.',
  'other-tabs-open': () =>
    'Tagsmith is open in another tab, which an update could disturb. Close that tab first.',
  'worker-failed': () =>
    'A background part of the page could not start. Check that the page is still being served, and reload.',
};
