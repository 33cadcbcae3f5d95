// The build makes every module that has a sentence import this one. See wuchale.config.js.
import toRuntime, { type CatalogModule, type Runtime } from 'wuchale/runtime';
import type { Language } from '../../recipe/problem.ts';

const catalogues = import.meta.glob<CatalogModule>('./.wuchale/*.compiled.js', {
  exhaustive: true,
});
let runtime: Runtime;

export async function loadSentences(language: Language): Promise<void> {
  runtime = toRuntime(await catalogues[`./.wuchale/page.page.${language}.compiled.js`](), language);
}

export const getRuntime = (): Runtime => runtime;
export const getRuntimeRx = getRuntime;
