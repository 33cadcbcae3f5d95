import * as v from 'valibot';
import { OFFSET_ENDS, OFFSET_UNITS } from './corpus.ts';
import { refuse } from './problem.ts';

const RECIPE_VERSION = 1;
const MOST_MINUTES = 7 * 24 * 60;

const wholeNumber = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least));
const fraction = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const fileNames = v.optional(v.array(v.string()), []);

const seed = v.pipe(wholeNumber(0), v.maxValue(2 ** 32 - 1));

const modelSchema = v.variant('source', [
  v.strictObject({ source: v.literal('hub'), id: v.string(), baseUrl: v.optional(v.string()) }),
  v.strictObject({ source: v.literal('folder'), path: v.string() }),
  v.strictObject({ source: v.literal('scratch') }),
]);

const names = v.optional(v.array(v.string()));
/** How the files are read, where that was not left to be recognised. */
const readingSchema = v.strictObject({
  encoding: v.optional(v.string()),
  textColumns: names,
  entityColumns: names,
  offsetUnit: v.optional(v.picklist(OFFSET_UNITS)),
  offsetEnd: v.optional(v.picklist(OFFSET_ENDS)),
  labelNames: names,
  types: v.optional(v.record(v.string(), v.string())),
  keepUnconfirmed: v.optional(v.boolean()),
  textOnly: v.optional(v.boolean()),
});

/** Settings left out here depend on the model: `stageSettings` fills them in. */
const stageSchema = v.strictObject({
  objective: v.picklist(['mlm', 'ner']),
  data: v.strictObject({
    train: v.array(v.string()),
    dev: fileNames,
    test: fileNames,
    reading: v.optional(readingSchema),
  }),
  epochs: v.optional(wholeNumber(1)),
  /** Overrules `epochs`, as in Transformers. */
  maxSteps: v.optional(wholeNumber(1)),
  /** Trains for as many steps as fit in this time, unless `maxSteps` is given. */
  minutes: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(MOST_MINUTES))),
  batchSize: v.optional(wholeNumber(1), 16),
  learningRate: v.optional(v.pipe(fraction, v.gtValue(0))),
  /** Each layer learns at this fraction of the rate of the layer above. */
  layerDecay: v.optional(v.pipe(fraction, v.gtValue(0))),
  /** The head learns this many times as fast as the rate. */
  headRate: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1000))),
  warmupRatio: v.optional(fraction, 0.1),
  weightDecay: v.optional(fraction, 0.01),
  maxGradientNorm: v.optional(v.pipe(v.number(), v.gtValue(0)), 1),
  /** Tokens in a window, capped at the model's own length. */
  maxLength: v.optional(wholeNumber(8), 512),
  /** Freezes this many lower layers, and with them the embeddings. */
  frozenLayers: v.optional(wholeNumber(0), 0),
  /** Steps between checkpoints. Without it, checkpoints go by the clock. */
  saveSteps: v.optional(wholeNumber(1)),
  /** What MLM hides as a whole. */
  masking: v.optional(v.picklist(['token', 'word', 'entity'])),
  /** Words or phrases that masking keeps together. */
  phrases: names,
  /** MLM trains on `k` of this stage's texts for each text that the NER stage trains on. */
  select: v.optional(
    v.strictObject({
      method: v.optional(v.picklist(['nearest', 'random']), 'nearest'),
      k: wholeNumber(1),
    }),
  ),
  /** MLM also trains on the text that the last stage trains on. */
  taskText: v.optional(v.boolean()),
  /** For this stage's order, masks, dropout and new weights. The recipe's seed still splits the data. */
  seed: v.optional(seed),
});

const recipeSchema = v.strictObject({
  version: v.optional(v.literal(RECIPE_VERSION), RECIPE_VERSION),
  model: modelSchema,
  /** Adapts together with an ELECTRA discriminator. */
  generator: v.optional(modelSchema),
  stages: v.pipe(v.array(stageSchema), v.minLength(1)),
  seed: v.optional(seed, 42),
});

export type Recipe = v.InferOutput<typeof recipeSchema>;
export type ModelChoice = Recipe['model'];
export type Stage = Recipe['stages'][number];
export type Objective = Stage['objective'];
/** The settings that are one number each, and so a flag or a field. */
export type Setting = Exclude<
  keyof Stage,
  'objective' | 'data' | 'masking' | 'phrases' | 'select' | 'taskText' | 'seed'
>;
export type StageSettings = Stage &
  Required<Pick<Stage, 'epochs' | 'learningRate' | 'layerDecay' | 'headRate'>>;

/** Validates a recipe and fills in its defaults. */
export function parseRecipe(draft: unknown): Recipe {
  const version = (draft as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > RECIPE_VERSION)
    refuse({ code: 'newer-format', key: 'recipe', version });
  const result = v.safeParse(recipeSchema, draft);
  if (result.success) return result.output;
  const [issue] = result.issues;
  refuse({ code: 'bad-recipe', setting: v.getDotPath(issue) ?? 'recipe', reason: issue.message });
}
