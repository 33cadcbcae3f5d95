// What a model costs in memory and arithmetic.
import { BINDING_BYTES } from '../gpu/matrix.ts';
import { CHUNK_LOGITS } from '../ops/cross-entropy/fused.ts';
import type { ParameterSpec } from '../ops/ops.ts';
import { elementCount, type Architecture } from '../recipe/architecture.ts';
import type { Objective } from '../recipe/recipe.ts';

/** WebGPU does not tell how much memory there is. This leaves room on an 8 GB laptop. */
const ACTIVATION_BUDGET_BYTES = 2 ** 30;
/** More than this gains no speed, and makes submissions long. */
const MOST_TOKENS = 4096;

function activationBytesPerToken(model: Architecture, trainedLayers: number): number {
  const { hiddenSize, intermediateSize, heads } = model;
  // The input, qkv, attention's output, two normalised sums, the inner input and its pre-activation.
  const savedByLayer = 8 * hiddenSize + intermediateSize + 4 * heads + 2;
  const passing = 10 * hiddenSize + intermediateSize;
  return 4 * (trainedLayers * savedByLayer + passing);
}

/** The most tokens to run at once, unless one window has more. */
export function tokenLimit(model: Architecture, trainedLayers: number): number {
  const widest = Math.max(3 * model.hiddenSize, model.intermediateSize);
  const inBudget = ACTIVATION_BUDGET_BYTES / activationBytesPerToken(model, trainedLayers);
  return Math.floor(Math.min(MOST_TOKENS, inBudget, BINDING_BYTES / 4 / widest));
}

export function trainingBytes(
  model: Architecture,
  objective: Objective,
  specs: ParameterSpec[],
  trainedLayers: number,
  capacity: number,
): number {
  const values = specs.reduce(
    (sum, { shape, training }) => sum + elementCount(shape) * (training ? 4 : 1),
    0,
  );
  const logits = objective === 'mlm' ? Math.min(CHUNK_LOGITS, capacity * model.vocabularySize) : 0;
  const generator = objective === 'mlm' && model.generator;
  const perToken =
    activationBytesPerToken(model, trainedLayers) +
    (generator ? activationBytesPerToken(generator, generator.layers) : 0);
  return 4 * (values + logits) + capacity * perToken;
}

/** Of the matrix products in one training step. `targetShare` of the tokens go through an MLM head. */
export function flopsPerToken(
  model: Architecture,
  {
    windowLength,
    frozenLayers = 0,
    targetShare = 0,
  }: { windowLength: number; frozenLayers?: number; targetShare?: number },
): number {
  const { hiddenSize, intermediateSize, embeddingSize, vocabularySize, layers, generator } = model;
  if (generator && targetShare > 0) {
    const detecting = flopsPerToken(model, { windowLength, frozenLayers });
    return detecting + flopsPerToken(generator, { windowLength, targetShare });
  }
  const layer = 2 * hiddenSize * (4 * hiddenSize + 2 * intermediateSize + 2 * windowLength);
  const head = 2 * targetShare * embeddingSize * (hiddenSize + vocabularySize);
  return layer * frozenLayers + 3 * (layer * (layers - frozenLayers) + head);
}
