import { refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { fetchModel, listModels, readModel } from './model-library.ts';
import type { LoadModel } from './stage-model.ts';

/** In the page a hub model is downloaded, and a folder is the dropped model of that name. */
export const modelLoader =
  (store: KeyValueStore, signal: AbortSignal): LoadModel =>
  async (choice) => {
    if (choice.source === 'hub') {
      const { id, baseUrl } = choice;
      return readModel(store, await fetchModel(store, { id, baseUrl }, () => {}, signal));
    }
    const dropped = (await listModels(store)).find(({ name }) => name === choice.path);
    return readModel(store, dropped?.key ?? refuse({ code: 'deleted', what: 'model' }));
  };
