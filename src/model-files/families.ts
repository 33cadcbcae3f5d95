// How each family spells the one encoder: its tensors' names and its config.json.
import type { Architecture } from '../recipe/architecture.ts';
import type { ModelRates } from '../recipe/settings.ts';

export type FamilyType = 'bert' | 'ernie' | 'electra' | 'distilbert' | 'roberta' | 'xlm-roberta';

type RatesBySize = Record<'small' | 'base' | 'large', number>;

export interface Family {
  /** `model_type` in config.json. */
  type: FamilyType;
  /** What Transformers' class names start with. */
  className: string;
  /** What the names of the encoder's tensors start with, in a model with a head. */
  prefix: string;
  /** What the names of a layer's tensors start with, before the layer's number. */
  layerPrefix: string;
  /** A layer's modules by Tagsmith's names. `qkv` is three of them. */
  layer: Record<string, string[]>;
  /** `decoder` is tied to the word embeddings, and is never written. */
  mlm: Record<'transform' | 'norm' | 'bias' | 'decoder', string>;
  /** The key in config.json of each setting that the family has. */
  settings: Partial<Record<keyof Architecture, string>>;
  /** Whatever the config says. */
  fixed: Partial<Architecture>;
  /** RoBERTa counts positions from the one after the padding id. */
  positionsFollowPadding: boolean;
  learningRates: RatesBySize;
  /** The top layer's rate in NER, where lower layers learn more slowly. Without it, as in MLM. */
  nerRates?: RatesBySize;
  layerDecay: number;
}

const bert: Family = {
  type: 'bert',
  className: 'Bert',
  prefix: 'bert.',
  layerPrefix: 'encoder.layer.',
  layer: {
    qkv: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
    attentionOutput: ['attention.output.dense'],
    attentionNorm: ['attention.output.LayerNorm'],
    expand: ['intermediate.dense'],
    contract: ['output.dense'],
    outputNorm: ['output.LayerNorm'],
  },
  mlm: {
    transform: 'cls.predictions.transform.dense',
    norm: 'cls.predictions.transform.LayerNorm',
    bias: 'cls.predictions.bias',
    decoder: 'cls.predictions.decoder',
  },
  settings: {
    vocabularySize: 'vocab_size',
    hiddenSize: 'hidden_size',
    intermediateSize: 'intermediate_size',
    layers: 'num_hidden_layers',
    heads: 'num_attention_heads',
    positions: 'max_position_embeddings',
    tokenTypes: 'type_vocab_size',
    activation: 'hidden_act',
    normEpsilon: 'layer_norm_eps',
    hiddenDropout: 'hidden_dropout_prob',
    attentionDropout: 'attention_probs_dropout_prob',
    classifierDropout: 'classifier_dropout',
    initializerRange: 'initializer_range',
  },
  fixed: {},
  positionsFollowPadding: false,
  learningRates: { small: 1e-4, base: 4e-5, large: 2e-5 },
  nerRates: { small: 4e-4, base: 1e-4, large: 3e-5 },
  layerDecay: 1,
};

const roberta: Family = {
  ...bert,
  type: 'roberta',
  className: 'Roberta',
  prefix: 'roberta.',
  mlm: {
    transform: 'lm_head.dense',
    norm: 'lm_head.layer_norm',
    bias: 'lm_head.bias',
    decoder: 'lm_head.decoder',
  },
  fixed: { mlmActivation: 'gelu' },
  positionsFollowPadding: true,
  learningRates: { small: 1e-4, base: 3e-5, large: 1e-5 },
  nerRates: { small: 4e-4, base: 5e-5, large: 2e-5 },
};

export const families: Record<FamilyType, Family> = {
  bert,
  ernie: {
    ...bert,
    type: 'ernie',
    className: 'Ernie',
    prefix: 'ernie.',
    settings: { ...bert.settings, taskTypes: 'task_type_vocab_size' },
    learningRates: { ...bert.learningRates, base: 5e-5 },
  },
  electra: {
    ...bert,
    type: 'electra',
    className: 'Electra',
    prefix: 'electra.',
    mlm: {
      transform: 'generator_predictions.dense',
      norm: 'generator_predictions.LayerNorm',
      bias: 'generator_lm_head.bias',
      decoder: 'generator_lm_head',
    },
    settings: { ...bert.settings, embeddingSize: 'embedding_size' },
    fixed: { mlmActivation: 'gelu' },
    learningRates: { small: 3e-4, base: 1e-4, large: 5e-5 },
    nerRates: undefined,
    layerDecay: 0.8,
  },
  distilbert: {
    ...bert,
    type: 'distilbert',
    className: 'DistilBert',
    prefix: 'distilbert.',
    layerPrefix: 'transformer.layer.',
    layer: {
      qkv: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
      attentionOutput: ['attention.out_lin'],
      attentionNorm: ['sa_layer_norm'],
      expand: ['ffn.lin1'],
      contract: ['ffn.lin2'],
      outputNorm: ['output_layer_norm'],
    },
    mlm: {
      transform: 'vocab_transform',
      norm: 'vocab_layer_norm',
      bias: 'vocab_projector.bias',
      decoder: 'vocab_projector',
    },
    settings: {
      vocabularySize: 'vocab_size',
      hiddenSize: 'dim',
      intermediateSize: 'hidden_dim',
      layers: 'n_layers',
      heads: 'n_heads',
      positions: 'max_position_embeddings',
      activation: 'activation',
      hiddenDropout: 'dropout',
      attentionDropout: 'attention_dropout',
      initializerRange: 'initializer_range',
    },
    fixed: { tokenTypes: 0, attentionOutputDropout: 0 },
    learningRates: { ...bert.learningRates, base: 5e-5 },
  },
  roberta,
  'xlm-roberta': { ...roberta, type: 'xlm-roberta', className: 'XLMRoberta' },
};

const embeddingNames: Record<string, string> = {
  word: 'embeddings.word_embeddings',
  position: 'embeddings.position_embeddings',
  type: 'embeddings.token_type_embeddings',
  task: 'embeddings.task_type_embeddings',
  norm: 'embeddings.LayerNorm',
  project: 'embeddings_project',
};

const detectorNames: Record<string, string> = { transform: 'dense', output: 'dense_prediction' };

/** The tensors that, stacked, make one of Tagsmith's parameters. */
export function tensorNames(family: Family, parameter: string, prefix = family.prefix): string[] {
  const [group, ...path] = parameter.split('.');
  if (group === 'ner') return [`classifier.${path[0]}`];
  if (group === 'detector')
    return [`discriminator_predictions.${detectorNames[path[0]]}.${path[1]}`];
  if (group === 'embeddings') return [`${prefix}${embeddingNames[path[0]]}.${path[1] ?? 'weight'}`];
  if (group === 'mlm')
    return [[family.mlm[path[0] as keyof Family['mlm']], ...path.slice(1)].join('.')];
  const [layer, module, kind] = path;
  return family.layer[module].map(
    (name) => `${prefix}${family.layerPrefix}${layer}.${name}.${kind}`,
  );
}

const TINY_LEARNING_RATE = 1e-3;
/** In NER, as multiples of the top layer's rate. */
const NER_RATE = { embeddings: 0.3, head: 10 };

export function trainingDefaults(family: Family, { hiddenSize, layers }: Architecture): ModelRates {
  if (layers <= 2 && hiddenSize <= 128) return { learningRate: TINY_LEARNING_RATE, layerDecay: 1 };
  const size = hiddenSize <= 512 ? 'small' : hiddenSize <= 768 ? 'base' : 'large';
  // A decay is meant for 12 layers: deeper models keep the same ratio from top to bottom.
  const layerDecay = family.layerDecay ** Math.min(1, 12 / layers);
  const rates = { learningRate: family.learningRates[size], layerDecay };
  const ner = family.nerRates && {
    learningRate: family.nerRates[size],
    layerDecay: Number((NER_RATE.embeddings ** (1 / (layers + 1))).toFixed(3)),
  };
  return { ...rates, ner: { ...(ner ?? rates), headRate: NER_RATE.head } };
}
