// jax-js with the whole step under `jit`, and without dropout, which only slows it.
// Every function consumes the arrays it is given; `.ref` keeps one for later.
import { defaultDevice, init, jit, nn, numpy as np, tree, valueAndGrad } from '@jax-js/jax';
import { BETA_1, BETA_2, CLIP_EPSILON } from '../../src/ops/adamw/constants.ts';
import { TRIAL_OPTIMIZER } from '../../src/train/trial-run.ts';
import type { Batch, OpenContestant } from '../contestant.ts';
import { pad } from './padded.ts';
import { adamScalars, decayFactor, loadParameters } from './parameters.ts';

type Tensors = Record<string, np.Array>;
type State = { weights: Tensors; means: Tensors; squares: Tensors };

const gelu = (x: np.Array): np.Array => nn.gelu(x, { approximate: false });

// jit cannot compile a `take` whose gradient arrives as a view. The factors cancel and are fused.
const takeRows = (x: np.Array, rows: np.Array): np.Array => np.take(x, rows, 0).mul(2).mul(0.5);

function upload(batch: Batch): Tensors {
  const { rows, length, ids, keyBias, positions, targets } = pad(batch);
  return {
    ids: np.array(ids),
    keyBias: np.array(keyBias, { shape: [rows, 1, 1, length] }),
    positions: np.array(positions),
    targets: np.array(targets),
  };
}

function adamW({ weights, means, squares }: State, gradients: Tensors, scalars: np.Array): State {
  const [rate, epsilon] = [scalars.ref.slice(0), scalars.slice(1)];
  const size = Object.values(gradients)
    .map((gradient) => np.square(gradient.ref).sum())
    .reduce((sum, square) => sum.add(square));
  const clip = np.minimum(
    np.divide(TRIAL_OPTIMIZER.maxGradientNorm, np.sqrt(size).add(CLIP_EPSILON)),
    1,
  );
  const next: State = { weights: {}, means: {}, squares: {} };
  for (const [name, weight] of Object.entries(weights)) {
    const gradient = gradients[name].mul(clip.ref);
    const mean = means[name].mul(BETA_1).add(gradient.ref.mul(1 - BETA_1));
    const square = squares[name].mul(BETA_2).add(np.square(gradient).mul(1 - BETA_2));
    const change = mean.ref.div(np.sqrt(square.ref).add(epsilon.ref)).mul(rate.ref);
    next.weights[name] = weight.mul(decayFactor(weight.shape)).sub(change);
    next.means[name] = mean;
    next.squares[name] = square;
  }
  tree.dispose([clip, rate, epsilon]);
  return next;
}

export const open: OpenContestant = async (setup) => {
  if (!(await init('webgpu')).includes('webgpu')) throw new Error('jax-js found no adapter.');
  defaultDevice('webgpu');
  const { hiddenSize, embeddingSize, heads, layers, normEpsilon } = setup.architecture;

  function logits(p: Tensors, batch: Tensors): np.Array {
    const linear = (x: np.Array, name: string): np.Array =>
      np.dot(x, p[`${name}.weight`]).add(p[`${name}.bias`]);
    const norm = (x: np.Array, name: string): np.Array =>
      nn
        .standardize(x, -1, { epsilon: normEpsilon })
        .mul(p[`${name}.weight`])
        .add(p[`${name}.bias`]);

    const [rows, , , length] = batch.keyBias.shape;
    const places = p['embeddings.position'].slice([0, length]).add(p['embeddings.type'].slice(0));
    const words = takeRows(p['embeddings.word'].ref, batch.ids);
    let x = norm(words.add(np.tile(places, [rows, 1])), 'embeddings.norm');
    if (embeddingSize !== hiddenSize) x = linear(x, 'embeddings.project');
    for (let layer = 0; layer < layers; layer++) {
      const at = `layers.${layer}`;
      const qkv = linear(x.ref, `${at}.qkv`).reshape([rows, length, 3 * heads, -1]);
      const [query, key, value] = np.split(qkv, 3, 2);
      const mixed = nn.dotProductAttention(query, key, value, { bias: batch.keyBias.ref });
      const attended = linear(mixed.reshape([-1, hiddenSize]), `${at}.attentionOutput`);
      x = norm(attended.add(x), `${at}.attentionNorm`);
      const inner = gelu(linear(x.ref, `${at}.expand`));
      x = norm(linear(inner, `${at}.contract`).add(x), `${at}.outputNorm`);
    }
    batch.keyBias.dispose();
    x = takeRows(x, batch.positions);
    if (setup.head.objective === 'ner') {
      p['embeddings.word'].dispose();
      return linear(x, 'ner');
    }
    x = norm(gelu(linear(x, 'mlm.transform')), 'mlm.norm');
    return np.dot(x, p['embeddings.word'].transpose()).add(p['mlm.bias']);
  }

  function loss(p: Tensors, batch: Tensors): np.Array {
    const scores = nn.logSoftmax(logits(p, batch), -1);
    const [count, classes] = scores.shape;
    return scores.mul(nn.oneHot(batch.targets, classes)).sum().div(-count);
  }

  const forward = jit(logits);
  const train = jit((state: State, batch: Tensors, scalars: np.Array): [np.Array, State] => {
    const [value, gradients] = valueAndGrad(loss)(tree.ref(state.weights), batch);
    return [value, adamW(state, gradients, scalars)];
  });

  const weights = await loadParameters(setup, (values, shape) => np.array(values, { shape }));
  const zeros = (): Tensors => tree.map((weight: np.Array) => np.zeros(weight.shape), weights);
  let state: State = { weights, means: zeros(), squares: zeros() };
  let steps = 0;

  return {
    async step(batch) {
      const { rate, epsilon } = adamScalars(++steps);
      const [value, next] = train(state, upload(batch), np.array([rate, epsilon]));
      state = next;
      // Reading one output of a jitted function runs all of it.
      return (await value.data())[0];
    },
    predict: (batch) => forward(tree.ref(state.weights), upload(batch)).data(),
  };
};
