// The page's stored models: downloaded ones, dropped ones, and those that runs made.
import { toModelFolder } from '../model-files/archive.ts';
import {
  downloadModel,
  modelUrl,
  type DownloadProgress,
  type HubChoice,
} from '../model-files/hub.ts';
import { trainedHead } from '../model-files/model.ts';
import { openModel } from '../model-files/open.ts';
import type { InputFile } from '../recipe/corpus.ts';
import type { ModelFolder } from '../recipe/events.ts';
import type { ModelDetails, StoredModel } from '../recipe/library.ts';
import { refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { prefixedStore } from '../store/prefixed.ts';
import { listBundles, readBundle, writeBundle } from '../store/records.ts';

const MODELS = 'models/';
const HUB = 'hub/';

export const runModelKey = (run: string, stage: number): string => `${MODELS}${run}-${stage}`;

export const storeModel = (
  store: KeyValueStore,
  key: string,
  details: ModelDetails,
  folder: ModelFolder,
): Promise<void> => writeBundle(store, key, { ...details, created: Date.now() }, folder);

export async function listModels(store: KeyValueStore): Promise<StoredModel[]> {
  const downloads = await listBundles<HubChoice>(store, HUB);
  const others = await listBundles<ModelDetails>(store, MODELS);
  return [
    ...downloads.map(({ key, bytes, value }): StoredModel =>
      value
        ? { key, bytes, name: value.id, origin: 'hub', baseUrl: value.baseUrl }
        : { key, bytes, name: key.slice(HUB.length), origin: 'unfinished' },
    ),
    ...others.map(({ key, bytes, value }): StoredModel => ({
      key,
      bytes,
      ...(value ?? { name: key, origin: 'unfinished' }),
    })),
  ];
}

export async function readModel(store: KeyValueStore, key: string): Promise<ModelFolder> {
  const { value, files } =
    (await readBundle(store, key)) ?? refuse({ code: 'deleted', what: 'model' });
  if (!key.startsWith(HUB)) return files;
  // Only the downloader knows how it caches a model. It is cached, so nothing is fetched.
  return downloadModel(
    value as HubChoice,
    prefixedStore(store, HUB),
    () => {},
    AbortSignal.abort(),
  );
}

/** Resolves to the stored model's key. */
export async function fetchModel(
  store: KeyValueStore,
  choice: HubChoice,
  onProgress: (progress: DownloadProgress) => void,
  signal: AbortSignal,
): Promise<string> {
  await downloadModel(choice, prefixedStore(store, HUB), onProgress, signal);
  const downloads = await listBundles<HubChoice>(store, HUB);
  return downloads.find(({ value }) => value && modelUrl(value) === modelUrl(choice))!.key;
}

/** Stores a dropped folder or zip once it is known to open, and resolves to its key. */
export async function importModel(store: KeyValueStore, files: InputFile[]): Promise<string> {
  const folder = await toModelFolder(files);
  const objective = trainedHead(await openModel(folder))?.objective;
  const [first, ...others] = new Set(files.map(({ name }) => name.split('/')[0]));
  const name = others.length > 0 ? 'Dropped model' : first;
  const key = MODELS + crypto.randomUUID();
  await storeModel(store, key, { name, origin: 'dropped', objective }, folder);
  return key;
}
