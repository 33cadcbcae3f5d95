// Makes sure that a run resumes only from its own checkpoints.
import type { Model } from '../model-files/model.ts';
import { spanKey, type Splits } from '../recipe/document.ts';
import { refuse } from '../recipe/problem.ts';
import { hash, mix } from '../recipe/random.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { KeyValueStore } from '../store/key-value.ts';
import { prefixedStore } from '../store/prefixed.ts';
import { readRecord, writeRecord } from '../store/records.ts';

const IDENTITY = 'identity';
/** Absent from the checkpoints of version 0.1, which split adaptation text 6:2:2. */
const POOLED = 'pooled';
const PAIRED = 'paired';
/** What describes a run, and is no progress to lose. */
const NOTES = [IDENTITY, POOLED, PAIRED];
/** Small, and different in any two trained models. */
const TELLING_WEIGHT = 'embeddings.norm.bias';

/** A hash of whatever decides the result. Files may move, and checkpoints may come more often. */
async function identify(recipe: Recipe, model: Model, splits: Splits[]): Promise<number> {
  const stages = recipe.stages.map((stage) => ({
    ...stage,
    data: undefined,
    saveSteps: undefined,
  }));
  const weight =
    model.weights.has(TELLING_WEIGHT) && String(await model.weights.read(TELLING_WEIGHT));
  let state = hash(recipe.seed);
  const absorb = (text: string): void => {
    for (let at = 0; at < text.length; at++) state = mix(state + text.charCodeAt(at));
  };
  absorb(JSON.stringify([stages, model.architecture, weight]));
  for (const documents of splits.flatMap(({ train, dev, test }) => [train, dev, test])) {
    absorb(`${documents.length}`);
    for (const { text, spans } of documents) {
      absorb(text + spans.map(spanKey).join());
    }
  }
  return state;
}

const checkpointKeys = async (store: KeyValueStore): Promise<string[]> =>
  (await store.keys('')).filter((key) => !NOTES.includes(key));

export const holdsUnpooledRun = async (store: KeyValueStore): Promise<boolean> =>
  (await readRecord(store, IDENTITY)) !== undefined &&
  !(await readRecord(store, POOLED)) &&
  (await checkpointKeys(store)).length > 0;

/** Empties the store for a fresh run; for a resumed one, refuses if it holds another run. */
export async function claimCheckpoints(
  store: KeyValueStore,
  resume: boolean,
  ...run: Parameters<typeof identify>
): Promise<void> {
  const identity = await identify(...run);
  const stored = await readRecord<number>(store, IDENTITY);
  const keys = await checkpointKeys(store);
  if (resume && stored !== undefined && keys.length > 0) {
    if (stored === identity) return;
    refuse({ code: 'other-checkpoint' });
  }
  // The identity goes first, so that a crash cannot leave it over half of its checkpoints.
  for (const key of [IDENTITY, ...keys]) await store.delete(key);
  await writeRecord(store, POOLED, true);
  await writeRecord(store, IDENTITY, identity);
}

/** Whether the run has ELECTRA's published generator. One under way keeps the answer it began with. */
export async function isPaired(
  store: KeyValueStore,
  findsSibling: () => Promise<boolean>,
): Promise<boolean> {
  if ((await checkpointKeys(store)).length > 0) return !!(await readRecord(store, PAIRED));
  const paired = await findsSibling();
  await (paired ? writeRecord(store, PAIRED, true) : store.delete(PAIRED));
  return paired;
}

export const stageStore = (store: KeyValueStore, stage: number): KeyValueStore =>
  prefixedStore(store, `stage-${stage}/`);

export async function forgetStagesAfter(
  store: KeyValueStore,
  stage: number,
  last: number,
): Promise<void> {
  for (let later = last; later > stage; later--) {
    const own = stageStore(store, later);
    for (const key of await own.keys('')) await own.delete(key);
  }
}
