import { loadWording, type Language } from '../recipe/problem.ts';
import { loadSentences } from './locales/page.loader.ts';

const KEY = 'tagsmith-language';

/** Each is named in itself, for a reader who cannot read the other. */
export const LANGUAGES: Record<Language, { tag: string; name: string }> = {
  en: { tag: 'en', name: 'English' },
  zh: { tag: 'zh-CN', name: '中文' },
};

/** The one that was chosen here, or else the first that the browser asks for. */
export const language =
  [localStorage.getItem(KEY) ?? '', ...navigator.languages]
    .map((tag) => tag.split('-')[0])
    .find((code): code is Language => Object.hasOwn(LANGUAGES, code)) ?? 'en';

export async function loadLanguage(): Promise<void> {
  document.documentElement.lang = LANGUAGES[language].tag;
  await Promise.all([loadSentences(language), loadWording(language)]);
}

export function switchLanguage(chosen: Language): void {
  localStorage.setItem(KEY, chosen);
  location.reload();
}

const dates = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' });
export const formatDate = (time: number): string => dates.format(time);

const lists = new Intl.ListFormat(language, { style: 'narrow' });
export const formatList = (items: Iterable<string>): string => lists.format(items);
