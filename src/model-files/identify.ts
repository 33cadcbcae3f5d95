// Tells a checkpoint's family from its tensors, since model_type is often missing or wrong.
import type { Architecture } from '../recipe/architecture.ts';
import { refuse } from '../recipe/problem.ts';
import type { TokenizerDefinition } from '../tokenize/definition.ts';
import type { Config } from './config.ts';
import { families, tensorNames, type Family } from './families.ts';
import type { StoredTensor } from './stored-tensor.ts';

export interface Layout {
  family: Family;
  /** The family's own, or empty in a bare encoder. */
  prefix: string;
  measured: Partial<Architecture>;
}

const ROBERTA_POSITIONS = 514;

function measure(
  family: Family,
  prefix: string,
  tensors: Map<string, StoredTensor>,
): Partial<Architecture> {
  const shape = (parameter: string): number[] =>
    tensors.get(tensorNames(family, parameter, prefix)[0])?.shape ?? [];
  const [vocabularySize, embeddingSize] = shape('embeddings.word');
  const [intermediateSize, hiddenSize] = shape('layers.0.expand.weight');
  const [positions, tokenTypes, taskTypes] = ['position', 'type', 'task'].map(
    (table) => shape(`embeddings.${table}`)[0],
  );
  return {
    vocabularySize,
    embeddingSize,
    intermediateSize,
    hiddenSize,
    positions,
    tokenTypes,
    taskTypes,
  };
}

export function identify(
  config: Config,
  tensors: Map<string, StoredTensor>,
  tokenizer: TokenizerDefinition['type'],
): Layout {
  const fitting = Object.values(families)
    .flatMap((family) => [family.prefix, ''].map((prefix) => ({ family, prefix })))
    .filter(({ family, prefix }) =>
      tensors.has(tensorNames(family, 'layers.0.qkv.weight', prefix)[0]),
    )
    .map(({ family, prefix }) => ({ family, prefix, measured: measure(family, prefix, tensors) }));
  if (fitting.length === 0) {
    const feature = `the weights of ${config.model_type ?? 'this model'}, with names such as ${[...tensors.keys()][0] ?? '(none)'}`;
    refuse({ code: 'model-unsupported', feature });
  }

  // Most families name a bare encoder's tensors alike, so the likeliest come first.
  const { embeddingSize, hiddenSize, taskTypes, positions } = fitting[0].measured;
  const roberta = tokenizer === 'Unigram' ? 'xlm-roberta' : 'roberta';
  const saysRoberta = /roberta|camembert/.test(config.model_type ?? '');
  const likely = [
    embeddingSize !== hiddenSize && 'electra',
    taskTypes && 'ernie',
    !saysRoberta && config.model_type,
    tokenizer !== 'WordPiece' && (saysRoberta || positions === ROBERTA_POSITIONS) && roberta,
    'bert',
    roberta,
  ];
  return (
    likely.flatMap((type) => fitting.filter(({ family }) => family.type === type))[0] ?? fitting[0]
  );
}
