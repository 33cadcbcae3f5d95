// Stock TensorFlow.js on WebGPU, without dropout, whose masks it would make in JavaScript.
import '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs';
import { BETA_1, BETA_2, CLIP_EPSILON } from '../../src/ops/adamw/constants.ts';
import { TRIAL_OPTIMIZER } from '../../src/train/trial-run.ts';
import type { OpenContestant } from '../contestant.ts';
import { pad, type Padded } from './padded.ts';
import { adamScalars, decayFactor, loadParameters } from './parameters.ts';

const gelu = (x: tf.Tensor): tf.Tensor => x.mul(x.mul(Math.SQRT1_2).erf().add(1)).mul(0.5);

export const open: OpenContestant = async (setup) => {
  if (!(await tf.setBackend('webgpu'))) throw new Error('TensorFlow.js found no WebGPU adapter.');
  const { hiddenSize, embeddingSize, heads, layers, normEpsilon } = setup.architecture;
  const headSize = hiddenSize / heads;
  const p = await loadParameters(setup, (values, shape) => tf.variable(tf.tensor(values, shape)));

  const linear = (x: tf.Tensor, name: string): tf.Tensor =>
    tf.fused.matMul({ a: x, b: p[`${name}.weight`], bias: p[`${name}.bias`] });

  function norm(x: tf.Tensor, name: string): tf.Tensor {
    const centred = x.sub(x.mean(-1, true));
    const scale = centred.square().mean(-1, true).add(normEpsilon).rsqrt();
    return centred.mul(scale).mul(p[`${name}.weight`]).add(p[`${name}.bias`]);
  }

  function logits({ rows, length, ...batch }: Padded): tf.Tensor {
    const keyBias = tf.tensor(batch.keyBias, [rows, 1, 1, length]);
    const places = p['embeddings.position'].slice(0, length).add(p['embeddings.type'].slice(0, 1));
    const words = p['embeddings.word'].gather(tf.tensor1d(batch.ids, 'int32'));
    let x = words.reshape([rows, length, -1]).add(places).reshape([-1, embeddingSize]);
    x = norm(x, 'embeddings.norm');
    if (embeddingSize !== hiddenSize) x = linear(x, 'embeddings.project');
    for (let layer = 0; layer < layers; layer++) {
      const at = `layers.${layer}`;
      const [query, key, value] = linear(x, `${at}.qkv`)
        .reshape([rows, length, 3 * heads, headSize])
        .transpose([0, 2, 1, 3])
        .split(3, 1);
      const scores = tf.matMul(query.mul(headSize ** -0.5), key, false, true).add(keyBias);
      const mixed = tf.matMul(scores.softmax(), value).transpose([0, 2, 1, 3]);
      const attended = linear(mixed.reshape([-1, hiddenSize]), `${at}.attentionOutput`);
      x = norm(attended.add(x), `${at}.attentionNorm`);
      const inner = gelu(linear(x, `${at}.expand`));
      x = norm(linear(inner, `${at}.contract`).add(x), `${at}.outputNorm`);
    }
    x = x.gather(tf.tensor1d(batch.positions, 'int32'));
    if (setup.head.objective === 'ner') return linear(x, 'ner');
    x = norm(gelu(linear(x, 'mlm.transform')), 'mlm.norm');
    return tf.fused.matMul({
      a: x,
      b: p['embeddings.word'],
      bias: p['mlm.bias'],
      transposeB: true,
    });
  }

  function loss(batch: Padded): tf.Scalar {
    const scores = logits(batch);
    const targets = tf.oneHot(tf.tensor1d(batch.targets, 'int32'), scores.shape[1]!);
    return tf.losses.softmaxCrossEntropy(targets, scores);
  }

  const moments = (setup.training ? Object.values(p) : []).map((weight) => ({
    weight,
    mean: tf.variable(tf.zerosLike(weight), false),
    square: tf.variable(tf.zerosLike(weight), false),
  }));
  let steps = 0;

  function update(gradients: tf.NamedTensorMap): void {
    const { rate, epsilon } = adamScalars(++steps);
    const squares = Object.values(gradients).map((gradient) =>
      tf.tidy(() => gradient.square().sum()),
    );
    const size = tf.stack(squares).sum().sqrt();
    const clip = tf.div(TRIAL_OPTIMIZER.maxGradientNorm, size.add(CLIP_EPSILON)).minimum(1);
    const meanShare = clip.mul(1 - BETA_1);
    const squareShare = clip.square().mul(1 - BETA_2);
    for (const { weight, mean, square } of moments) {
      tf.tidy(() => {
        const gradient = gradients[weight.name];
        mean.assign(mean.mul(BETA_1).add(gradient.mul(meanShare)));
        square.assign(square.mul(BETA_2).add(gradient.square().mul(squareShare)));
        const change = mean.div(square.sqrt().add(epsilon)).mul(rate);
        weight.assign(weight.mul(decayFactor(weight.shape)).sub(change));
      });
    }
  }

  async function read(compute: () => tf.Tensor): Promise<tf.TypedArray> {
    const result = tf.tidy(compute);
    return result.data().finally(() => result.dispose());
  }

  return {
    async step(batch) {
      const [before] = await read(() => {
        const { value, grads } = tf.variableGrads(() => loss(pad(batch)));
        update(grads);
        return value;
      });
      return before;
    },
    predict: (batch) => read(() => logits(pad(batch))),
  };
};
