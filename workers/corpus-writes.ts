/** Whatever writes a corpus shares this lock, in every tab. Whoever holds it alone may clear their remains. */
export const IMPORT_LOCK = 'corpus-imports';

export const whileWritingCorpus = <Result>(work: () => Promise<Result>): Promise<Result> =>
  navigator.locks?.request(IMPORT_LOCK, { mode: 'shared' }, work) ?? work();
