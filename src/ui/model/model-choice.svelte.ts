import type { StoredModel } from '../../recipe/library.ts';
import {
  defaultModel,
  MODEL_CATALOGUE,
  MODEL_SOURCES,
  type CatalogueModel,
  type ModelLanguage,
} from '../../recipe/model-catalogue.ts';
import { corpora } from '../data/corpora.svelte.ts';
import { library } from '../library.svelte.ts';
import { remembered } from '../remembered.svelte.ts';

export const SCRATCH = 'scratch';

const saved = remembered<{ pick?: string; language?: ModelLanguage; baseUrl: string }>(
  'tagsmith-model',
  { baseUrl: MODEL_SOURCES[0].baseUrl },
);

export const downloaded = (id: string): StoredModel | undefined =>
  library.models.find(({ origin, name }) => origin === 'hub' && name === id);

/** The model that the next run starts from. */
export const modelChoice = {
  get language(): ModelLanguage | undefined {
    return corpora.selected?.health.language;
  },

  /** `scratch`, a catalogue id or a stored model's key. Lapses with a corpus in another language. */
  get pick(): string {
    const { pick = '', language = this.language } = saved;
    const exists =
      pick === SCRATCH ||
      MODEL_CATALOGUE.some(({ id }) => id === pick) ||
      library.models.some(({ key }) => key === pick);
    return exists && language === this.language ? pick : defaultModel(this.language ?? 'en').id;
  },
  set pick(pick: string) {
    Object.assign(saved, { pick, language: this.language });
  },

  get baseUrl(): string {
    return saved.baseUrl;
  },
  set baseUrl(baseUrl: string) {
    saved.baseUrl = baseUrl;
  },

  get suggested(): CatalogueModel | undefined {
    return MODEL_CATALOGUE.find(({ id }) => id === this.pick);
  },

  /** Undefined until a suggested model has been downloaded. */
  get model(): StoredModel | typeof SCRATCH | undefined {
    if (this.pick === SCRATCH) return SCRATCH;
    return library.models.find(({ key }) => key === this.pick) ?? downloaded(this.pick);
  },
};

export function modelName(model: StoredModel | typeof SCRATCH): string {
  if (model === SCRATCH) return /* @wc-include */ 'scratch';
  if (model.objective) return `${model.name} (${model.objective.toUpperCase()})`;
  return MODEL_CATALOGUE.find(({ id }) => id === model.name)?.name ?? model.name;
}
