import type { ModelFolder } from '../recipe/events.ts';
import { MODEL_SOURCES } from '../recipe/model-catalogue.ts';
import { ProblemError, refuse } from '../recipe/problem.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { deleteBundle, readBundle, writeBundle } from '../store/records.ts';
import { readConfig } from './config.ts';
import { downloadFile } from './download.ts';
import { GENERATOR_FILES } from './generator.ts';
import { openModel } from './open.ts';
import { readTokenizer, TOKENIZER_OPTION_FILES, VOCABULARY_FILES } from './tokenizer-reading.ts';
import { shardsOf, WEIGHT_FILES } from './weight-files.ts';

export interface HubChoice {
  id: string;
  /** ModelScope, or any server laid out like huggingface.co. */
  baseUrl?: string;
}

export interface DownloadProgress {
  file: string;
  loaded: number;
  total: number;
}

/** The address that a model's file names are added to. */
export function modelUrl({ id, baseUrl = MODEL_SOURCES[0].baseUrl }: HubChoice): string {
  if (!/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(id)) refuse({ code: 'model-id-invalid', id });
  if (!/^https?:/i.test(baseUrl) || !URL.canParse(baseUrl))
    refuse({ code: 'model-source-invalid', baseUrl });
  const { origin, hostname, pathname } = new URL(baseUrl);
  return /(^|\.)modelscope\.(cn|ai)$/.test(hostname)
    ? `${origin}/models/${id}/resolve/master/`
    : `${origin}${pathname.replace(/\/+$/, '')}/${id}/resolve/main/`;
}

/** Files are cached in parts, so that a store never holds a whole one twice while reading it. */
const partName = (file: string, index: number): string => `${file}/${index}`;

function joinParts(parts: Map<string, Blob>): ModelFolder {
  const files = new Map<string, Blob[]>();
  for (const [name, part] of parts) {
    const [file] = name.split('/');
    files.set(file, [...(files.get(file) ?? []), part]);
  }
  return new Map([...files].map(([file, blobs]) => [file, new Blob(blobs)]));
}

/** Only a model that opens is cached. After a stop or a failure, the next call resumes. */
export async function downloadModel(
  choice: HubChoice,
  cache: KeyValueStore,
  onProgress: (progress: DownloadProgress) => void,
  signal: AbortSignal,
): Promise<ModelFolder> {
  const root = modelUrl(choice);
  const key = root.replace(/^\w+:\/\/|\/resolve\/\w+\/$/g, '');
  const cached = await readBundle(cache, key);
  if (cached) return joinParts(cached.files);

  const parts = new Map<string, Blob>();
  let status = 0;
  async function fetched(file: string): Promise<boolean> {
    const result = await downloadFile({
      url: root + file,
      store: cache,
      // Under the bundle's own keys, so that writing or deleting the bundle clears them away.
      key: `${key}#${file}`,
      onProgress: (loaded, total) => onProgress({ file, loaded, total }),
      signal,
    });
    if (typeof result === 'number') status = result;
    else result.forEach((part, index) => parts.set(partName(file, index), part));
    return typeof result !== 'number';
  }
  async function firstFetched(files: string[]): Promise<string | undefined> {
    for (const file of files) if (await fetched(file)) return file;
  }

  try {
    if (!(await fetched('config.json')))
      refuse({ code: 'model-not-found', url: `${root}config.json`, status });
    const config = await readConfig(joinParts(parts));
    for (const file of TOKENIZER_OPTION_FILES) await fetched(file);
    const vocabulary = await firstFetched(VOCABULARY_FILES);
    if (vocabulary === 'vocab.json') await fetched('merges.txt');
    await readTokenizer(joinParts(parts));
    const weights = (await firstFetched(WEIGHT_FILES)) ?? refuse({ code: 'weights-missing' });
    for (const shard of await shardsOf(joinParts(parts), weights))
      if (shard !== weights) await fetched(shard);
    if (config.architectures?.[0] === 'ElectraForPreTraining')
      for (const file of Object.values(GENERATOR_FILES)) await fetched(file);
    // It says that Tagsmith trained the head, and so how its tags are decoded.
    if (config.architectures?.[0]?.endsWith('ForTokenClassification')) await fetched('recipe.json');
    await openModel(joinParts(parts));
  } catch (error) {
    // What was refused must not be resumed from.
    if (error instanceof ProblemError && error.problem.code !== 'download-failed')
      await deleteBundle(cache, key);
    throw error;
  }
  await writeBundle(cache, key, choice, parts);
  return joinParts(parts);
}
