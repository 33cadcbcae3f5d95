// config.json in and out.
import * as v from 'valibot';
import type { Activation, Architecture, Head } from '../recipe/architecture.ts';
import type { ModelFolder } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import type { Family } from './families.ts';
import { readJson } from './file-reading.ts';

/** The later names are those of Google's and Baidu's own releases. */
export const CONFIG_FILES = ['config.json', 'bert_config.json', 'ernie_config.json'];

const configSchema = v.looseObject({
  model_type: v.nullish(v.string()),
  architectures: v.nullish(v.array(v.string())),
  id2label: v.nullish(v.record(v.string(), v.string())),
  pad_token_id: v.nullish(v.pipe(v.number(), v.integer())),
});
export type Config = v.InferOutput<typeof configSchema>;

export async function readConfig(folder: ModelFolder): Promise<Config> {
  const file = CONFIG_FILES.find((name) => folder.has(name)) ?? CONFIG_FILES[0];
  const config =
    (await readJson(folder, file, configSchema)) ?? refuse({ code: 'model-config-missing' });
  const name = config.architectures?.[0] ?? config.model_type ?? 'This model';
  if (
    config.is_decoder ||
    config.is_encoder_decoder ||
    /CausalLM|LMHeadModel|Generation/.test(name)
  ) {
    refuse({ code: 'decoder-model', name });
  }
  return config;
}

/** The first name of each is the one written. */
const activationNames: Record<Activation, string[]> = {
  gelu: ['gelu', 'gelu_python'],
  'gelu-tanh': ['gelu_new', 'gelu_pytorch_tanh', 'gelu_fast'],
  relu: ['relu'],
};

const toActivation = (name: string): Activation =>
  (Object.keys(activationNames) as Activation[]).find((key) =>
    activationNames[key].includes(name),
  ) ?? refuse({ code: 'model-unsupported', feature: `the activation ${name}` });

const size = v.pipe(v.number(), v.integer(), v.minValue(1));
const probability = v.pipe(v.number(), v.minValue(0), v.ltValue(1));

// The defaults are Transformers'.
const settingsSchema = v.object({
  vocabularySize: size,
  embeddingSize: v.optional(size),
  hiddenSize: size,
  intermediateSize: size,
  layers: v.pipe(size, v.maxValue(256)),
  heads: size,
  positions: size,
  tokenTypes: v.optional(size),
  taskTypes: v.optional(size),
  activation: v.optional(v.string(), 'gelu'),
  normEpsilon: v.optional(probability, 1e-12),
  hiddenDropout: v.optional(probability, 0.1),
  attentionDropout: v.optional(probability, 0.1),
  classifierDropout: v.optional(probability),
  initializerRange: v.optional(v.pipe(v.number(), v.gtValue(0)), 0.02),
});

/** `measured` are the sizes that the tensors show, for a config that leaves them out. */
export function toArchitecture(
  family: Family,
  config: Config,
  measured: Partial<Architecture>,
): Architecture {
  const stated = Object.entries(family.settings).map(([setting, key]) => [
    setting,
    config[key] ?? measured[setting as keyof Architecture],
  ]);
  const result = v.safeParse(settingsSchema, Object.fromEntries(stated));
  const invalid = (setting: keyof Architecture, reason: string): never =>
    refuse({
      code: 'model-config-invalid',
      file: 'config.json',
      setting: family.settings[setting]!,
      reason,
    });
  if (!result.success) {
    return invalid(v.getDotPath(result.issues[0]) as keyof Architecture, result.issues[0].message);
  }
  const settings = result.output;
  if (settings.hiddenSize % settings.heads !== 0) invalid('heads', 'it does not divide the width');
  const firstPosition = family.positionsFollowPadding ? (config.pad_token_id ?? 1) + 1 : 0;
  if (firstPosition < 0 || settings.positions - firstPosition < 8)
    invalid('positions', 'it leaves no room for text');
  const activation = toActivation(settings.activation);
  const usesTask = config.use_task_id ?? measured.taskTypes;
  return {
    ...settings,
    embeddingSize: settings.embeddingSize ?? settings.hiddenSize,
    firstPosition,
    tokenTypes: settings.tokenTypes ?? 2,
    taskTypes: usesTask ? (settings.taskTypes ?? 0) : 0,
    activation,
    mlmActivation: activation,
    mlmNormEpsilon: settings.normEpsilon,
    attentionOutputDropout: settings.hiddenDropout,
    classifierDropout: settings.classifierDropout ?? settings.hiddenDropout,
    ...family.fixed,
  };
}

/** The names of a token classifier's outputs, if they are entity tags. */
export function tagsOf({ id2label, architectures }: Config): string[] | undefined {
  const tags = Object.keys(id2label ?? {}).map((_, id) => id2label![id]);
  const classifiesTexts = /SequenceClassification/.test(architectures?.[0] ?? '');
  return !classifiesTexts && tags.includes('O') && tags.every(Boolean) ? tags : undefined;
}

export function toConfig(
  family: Family,
  architecture: Architecture,
  head: Head,
  paddingId: number,
): Config {
  const { taskTypes, firstPosition, activation } = architecture;
  const values = {
    ...architecture,
    activation: activationNames[activation][0],
    taskTypes: taskTypes || undefined,
  };
  const settings = Object.entries(family.settings).map(([setting, key]) => [
    key,
    values[setting as keyof Architecture],
  ]);
  const adapting = architecture.generator ? 'ForPreTraining' : 'ForMaskedLM';
  return {
    architectures: [
      family.className + (head.objective === 'ner' ? 'ForTokenClassification' : adapting),
    ],
    model_type: family.type,
    // What Transformers computes in, also when the file is f16.
    dtype: 'float32',
    // Without one, Transformers takes a large vocabulary for Mistral's and warns that it is faulty.
    transformers_version: '5.0.0',
    ...Object.fromEntries(settings),
    ...(taskTypes > 0 && { use_task_id: true }),
    pad_token_id: family.positionsFollowPadding ? firstPosition - 1 : paddingId,
    ...(head.objective === 'ner' && {
      id2label: { ...head.tags },
      label2id: Object.fromEntries(head.tags.map((tag, id) => [tag, id])),
    }),
  };
}
