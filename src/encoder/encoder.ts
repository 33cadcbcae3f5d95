// The one encoder, for every family and objective, on either implementation of the ops.
import * as tf from '@tensorflow/tfjs-core';
import type { Computation, Lookup, Ops, Projection } from '../ops/ops.ts';
import type { Architecture } from '../recipe/architecture.ts';
import type { Objective } from '../recipe/recipe.ts';

/** Dropout sites: 0 is the embeddings', 1 the classifier's, then three for each layer. */
const layerSite = (layer: number, use: number): number => 2 + 3 * layer + use;

function embed(ops: Ops, model: Architecture): tf.Tensor {
  const lookups: Lookup[] = [
    { table: 'embeddings.word', by: 'id' },
    { table: 'embeddings.position', by: 'position', firstRow: model.firstPosition },
  ];
  if (model.tokenTypes > 0) lookups.push({ table: 'embeddings.type', by: 'nothing' });
  if (model.taskTypes > 0) lookups.push({ table: 'embeddings.task', by: 'nothing' });
  const normalised = ops.norm(ops.embed(lookups), 'embeddings.norm', model.normEpsilon);
  const x = ops.dropout(normalised, { rate: model.hiddenDropout, site: 0 });
  return model.embeddingSize === model.hiddenSize ? x : ops.linear(x, 'embeddings.project');
}

function transform(ops: Ops, model: Architecture, x: tf.Tensor, layer: number): tf.Tensor {
  const name = (part: string) => `layers.${layer}.${part}`;
  const dropout = (rate: number, use: number) => ({ rate, site: layerSite(layer, use) });

  const qkv = ops.linear(x, name('qkv')); // [tokens, 3 * hidden]
  const context = ops.attention(qkv, model.heads, dropout(model.attentionDropout, 0));
  const attended = ops.norm(
    ops.linear(context, name('attentionOutput')),
    name('attentionNorm'),
    model.normEpsilon,
    { input: x, dropout: dropout(model.attentionOutputDropout, 1) },
  );
  return ops.norm(
    ops.feedForward(attended, name('expand'), model.activation, name('contract')),
    name('outputNorm'),
    model.normEpsilon,
    { input: attended, dropout: dropout(model.hiddenDropout, 2) },
  );
}

/** [tokens, hidden]. Whatever a layer does not save for its gradient is freed as it ends. */
export function encode(ops: Ops, model: Architecture): tf.Tensor {
  let x = tf.tidy(() => embed(ops, model));
  for (let layer = 0; layer < model.layers; layer++) {
    const input = x;
    x = tf.tidy(() => transform(ops, model, input, layer));
    input.dispose();
  }
  return x;
}

interface HeadDefinition {
  /** What the output layer reads: [targets, width]. */
  features(ops: Ops, model: Architecture, hidden: tf.Tensor): tf.Tensor;
  output: Projection;
}

const HEADS: Record<Objective, HeadDefinition> = {
  ner: {
    features: (ops, model, hidden) =>
      ops.selectTargets(ops.dropout(hidden, { rate: model.classifierDropout, site: 1 })),
    output: { weight: 'ner.weight', bias: 'ner.bias' },
  },
  mlm: {
    features(ops, model, hidden) {
      const transformed = ops.linear(ops.selectTargets(hidden), 'mlm.transform');
      return ops.norm(
        ops.activate(transformed, model.mlmActivation),
        'mlm.norm',
        model.mlmNormEpsilon,
      );
    },
    output: { weight: 'embeddings.word', bias: 'mlm.bias' },
  },
};

const throughHead =
  (ending: 'logits' | 'crossEntropy') =>
  (model: Architecture, objective: Objective): Computation =>
  (ops) => {
    const { features, output } = HEADS[objective];
    return ops[ending](features(ops, model, encode(ops, model)), output);
  };

/** [targets, classes] */
export const logitsOf = throughHead('logits');
/** [targets, 1] */
export const lossesOf = throughHead('crossEntropy');
