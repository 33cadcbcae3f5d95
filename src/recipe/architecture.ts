export type Activation = 'gelu' | 'gelu-tanh' | 'relu';

/** Everything the one encoder needs to know of a model, whatever its family. */
export interface Architecture {
  vocabularySize: number;
  /** Differs from `hiddenSize` in ELECTRA, which projects its embeddings. */
  embeddingSize: number;
  hiddenSize: number;
  intermediateSize: number;
  layers: number;
  heads: number;
  /** Rows of the position table. */
  positions: number;
  /** The position row of a window's first token: 2 in RoBERTa, otherwise 0. */
  firstPosition: number;
  /** Rows of the token-type table, or 0 without one. Row 0 is the one used. */
  tokenTypes: number;
  /** Rows of ERNIE 3.0's task table, or 0 without one. Row 0 is the one used. */
  taskTypes: number;
  activation: Activation;
  mlmActivation: Activation;
  normEpsilon: number;
  mlmNormEpsilon: number;
  hiddenDropout: number;
  attentionDropout: number;
  /** Dropout after the attention's output layer, which DistilBERT lacks. */
  attentionOutputDropout: number;
  classifierDropout: number;
  initializerRange: number;
  /** With one, an ELECTRA discriminator adapts by detecting the tokens that it has replaced. */
  generator?: Architecture;
}

/** `tags` are a token classifier's names in the order of its logits: O, B-PER, I-PER... */
export type Head = { objective: 'mlm' } | { objective: 'ner'; tags: string[] };

/** Shapes by Tagsmith's own parameter names. Linear weights are [out, in], as in PyTorch. */
export type ParameterShapes = Record<string, number[]>;

/** Weights by Tagsmith's own names, read one at a time so that a model is never in memory twice. */
export interface Weights {
  has(name: string): boolean;
  read(name: string): Promise<Float32Array>;
}

const linear = (name: string, outputs: number, inputs: number): ParameterShapes => ({
  [`${name}.weight`]: [outputs, inputs],
  [`${name}.bias`]: [outputs],
});

const norm = (name: string, width: number): ParameterShapes => ({
  [`${name}.weight`]: [width],
  [`${name}.bias`]: [width],
});

export function encoderShapes(architecture: Architecture): ParameterShapes {
  const { embeddingSize, hiddenSize, intermediateSize, tokenTypes, taskTypes } = architecture;
  const layers = Array.from({ length: architecture.layers }, (_, layer) => ({
    // Query, key and value, stacked in that order.
    ...linear(`layers.${layer}.qkv`, 3 * hiddenSize, hiddenSize),
    ...linear(`layers.${layer}.attentionOutput`, hiddenSize, hiddenSize),
    ...norm(`layers.${layer}.attentionNorm`, hiddenSize),
    ...linear(`layers.${layer}.expand`, intermediateSize, hiddenSize),
    ...linear(`layers.${layer}.contract`, hiddenSize, intermediateSize),
    ...norm(`layers.${layer}.outputNorm`, hiddenSize),
  }));
  return Object.assign(
    {
      'embeddings.word': [architecture.vocabularySize, embeddingSize],
      'embeddings.position': [architecture.positions, embeddingSize],
      ...(tokenTypes > 0 && { 'embeddings.type': [tokenTypes, embeddingSize] }),
      ...(taskTypes > 0 && { 'embeddings.task': [taskTypes, embeddingSize] }),
      ...norm('embeddings.norm', embeddingSize),
      ...(embeddingSize !== hiddenSize && linear('embeddings.project', hiddenSize, embeddingSize)),
    },
    ...layers,
  ) as ParameterShapes;
}

export const generatorName = (name: string): string => `generator.${name}`;

/** Whether a generator uses its discriminator's parameter of this name. */
export const isShared = (name: string): boolean => /^embeddings\.(?!project)/.test(name);

export const detectorShapes = ({ hiddenSize }: Architecture): ParameterShapes => ({
  ...linear('detector.transform', hiddenSize, hiddenSize),
  ...linear('detector.output', 1, hiddenSize),
});

/** The MLM decoder's weight is `embeddings.word`. A generator counts as part of the head. */
export function headShapes(architecture: Architecture, head: Head): ParameterShapes {
  const { embeddingSize, hiddenSize, vocabularySize, generator } = architecture;
  if (head.objective === 'ner') return linear('ner', head.tags.length, hiddenSize);
  if (generator) {
    const own = Object.entries(modelShapes(generator, head)).filter(([name]) => !isShared(name));
    return {
      ...detectorShapes(architecture),
      ...Object.fromEntries(own.map(([name, shape]) => [generatorName(name), shape])),
    };
  }
  return {
    ...linear('mlm.transform', embeddingSize, hiddenSize),
    ...norm('mlm.norm', embeddingSize),
    'mlm.bias': [vocabularySize],
  };
}

export const modelShapes = (architecture: Architecture, head: Head): ParameterShapes => ({
  ...encoderShapes(architecture),
  ...headShapes(architecture, head),
});

export const elementCount = (shape: number[]): number => shape.reduce((a, b) => a * b, 1);

/** The tokens in a window: as many as are `wanted`, if the model has positions for them. */
export const windowLength = (model: Architecture, wanted = Infinity): number =>
  Math.min(wanted, model.positions - model.firstPosition);
