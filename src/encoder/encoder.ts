// The one encoder, for every family and objective, on either implementation of the ops.
import * as tf from '@tensorflow/tfjs-core';
import type { Computation, Lookup, Ops, Projection } from '../ops/ops.ts';
import { generatorName, type Architecture } from '../recipe/architecture.ts';
import type { Objective } from '../recipe/recipe.ts';

/** The part that an encoder plays, where two of them share a network and its embeddings. */
interface Role {
  /** The network's name for one of the encoder's own parameters. */
  name(own: string): string;
  /** Dropout sites count from here: the embeddings', the classifier's, then three a layer. */
  firstSite: number;
  reads: 'id' | 'sample';
}

const ALONE: Role = { name: (own) => own, firstSite: 0, reads: 'id' };
const GENERATOR: Role = { name: generatorName, firstSite: 1000, reads: 'id' };
const DISCRIMINATOR: Role = { ...ALONE, reads: 'sample' };

function embed(ops: Ops, model: Architecture, role: Role): tf.Tensor {
  const lookups: Lookup[] = [
    { table: 'embeddings.word', by: role.reads },
    { table: 'embeddings.position', by: 'position', firstRow: model.firstPosition },
  ];
  if (model.tokenTypes > 0) lookups.push({ table: 'embeddings.type', by: 'nothing' });
  if (model.taskTypes > 0) lookups.push({ table: 'embeddings.task', by: 'nothing' });
  const normalised = ops.norm(ops.embed(lookups), 'embeddings.norm', model.normEpsilon);
  const x = ops.dropout(normalised, { rate: model.hiddenDropout, site: role.firstSite });
  return model.embeddingSize === model.hiddenSize
    ? x
    : ops.linear(x, role.name('embeddings.project'));
}

function transform(
  ops: Ops,
  model: Architecture,
  role: Role,
  x: tf.Tensor,
  layer: number,
): tf.Tensor {
  const name = (part: string) => role.name(`layers.${layer}.${part}`);
  const dropout = (rate: number, use: number) => ({
    rate,
    site: role.firstSite + 2 + 3 * layer + use,
  });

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
export function encode(ops: Ops, model: Architecture, role = ALONE): tf.Tensor {
  let x = tf.tidy(() => embed(ops, model, role));
  for (let layer = 0; layer < model.layers; layer++) {
    const input = x;
    x = tf.tidy(() => transform(ops, model, role, input, layer));
    input.dispose();
  }
  return x;
}

/** Gives what the output layer reads, [rows, width], and that layer. */
type HeadDefinition = (ops: Ops, model: Architecture, role: Role) => [tf.Tensor, Projection];

const projection = (layer: string): Projection => ({
  weight: `${layer}.weight`,
  bias: `${layer}.bias`,
});

const HEADS: Record<Objective | 'detector', HeadDefinition> = {
  ner(ops, model, role) {
    const x = ops.dropout(encode(ops, model, role), { rate: model.classifierDropout, site: 1 });
    return [ops.selectTargets(x), projection('ner')];
  },
  mlm(ops, model, role) {
    const x = ops.linear(ops.selectTargets(encode(ops, model, role)), role.name('mlm.transform'));
    return [
      ops.norm(ops.activate(x, model.mlmActivation), role.name('mlm.norm'), model.mlmNormEpsilon),
      { weight: 'embeddings.word', bias: role.name('mlm.bias') },
    ];
  },
  detector(ops, model, role) {
    const x = ops.linear(encode(ops, model, role), 'detector.transform');
    return [ops.activate(x, model.activation), projection('detector.output')];
  },
};

const throughHead =
  (ending: 'logits' | 'crossEntropy') =>
  (model: Architecture, objective: Objective): Computation =>
  (ops) =>
    ops[ending](...HEADS[objective](ops, model, ALONE));

/** [targets, classes] */
export const logitsOf = throughHead('logits');
/** [targets, 1] */
export const lossesOf = throughHead('crossEntropy');

/** One pass over a batch. It gives a loss for each of the batch's `rows`. */
export interface LossTerm {
  compute: Computation;
  rows: 'targets' | 'ids';
  weight: number;
}

/** As in the ELECTRA paper: a yes or no loses far less than a choice from a vocabulary. */
const DETECTION_WEIGHT = 50;

/** A loss is the weighted sum of these terms' means. Each batch goes through them in order. */
export function lossTerms(model: Architecture, objective: Objective): LossTerm[] {
  const { generator } = model;
  if (objective === 'ner' || !generator)
    return [{ compute: lossesOf(model, objective), rows: 'targets', weight: 1 }];
  const generate: Computation = (ops) =>
    ops.crossEntropy(...HEADS.mlm(ops, generator, GENERATOR), true);
  const detect: Computation = (ops) =>
    ops.replacedLoss(...HEADS.detector(ops, model, DISCRIMINATOR));
  return [
    { compute: generate, rows: 'targets', weight: 1 },
    { compute: detect, rows: 'ids', weight: DETECTION_WEIGHT },
  ];
}
