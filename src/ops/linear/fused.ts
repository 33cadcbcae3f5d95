import type { Tensor } from '@tensorflow/tfjs-core';
import type { Activation } from '../../recipe/architecture.ts';
import type { FusedPass } from '../fused-pass.ts';
import { matmul, type Layout, type Product } from '../matmul/launch.ts';

export function multiply(pass: FusedPass, layout: Layout, product: Product): void {
  const tile = pass.variants[layout];
  // Scores and predictions are always f32, so that an export gives the same ones.
  matmul(pass.gpu, layout, tile.half && !pass.training ? { ...tile, half: false } : tile, product);
}

function project(pass: FusedPass, x: Tensor, layer: string, extra?: Partial<Product>): Tensor {
  const { weights } = pass.parameter(`${layer}.weight`);
  const y = pass.createLike(x, weights.rows);
  const bias = pass.parameter(`${layer}.bias`).weights;
  multiply(pass, 'forward', { a: pass.matrix(x), b: weights, c: pass.matrix(y), bias, ...extra });
  return y;
}

/** Adds to the residual gradient that a norm left for the input `inputId`, if there is one. */
function inputGradient(
  pass: FusedPass,
  dy: Tensor,
  layer: string,
  { inputId, ...extra }: Partial<Product> & { inputId?: number },
): Tensor {
  const { weights } = pass.parameter(`${layer}.weight`);
  const residual = inputId === undefined ? undefined : pass.residualGradients.get(inputId);
  const dx = residual ?? pass.createLike(dy, weights.columns);
  const product = { a: pass.matrix(dy), b: weights, c: pass.matrix(dx), accumulate: !!residual };
  multiply(pass, 'inputGradient', { ...product, ...extra });
  return dx;
}

function addParameterGradients(pass: FusedPass, dy: Tensor, x: Tensor, layer: string): void {
  const { gradients } = pass.parameter(`${layer}.weight`);
  if (!gradients) return;
  multiply(pass, 'weightGradient', {
    a: pass.matrix(dy),
    b: pass.matrix(x),
    c: gradients,
    rowSums: pass.parameter(`${layer}.bias`).gradients,
    accumulate: true,
  });
}

export function linear(pass: FusedPass, x: Tensor, layer: string): Tensor {
  return pass.record(
    x,
    pass.trains(`${layer}.weight`),
    (save) => {
      save?.([x]);
      return project(pass, x, layer);
    },
    (dy, [input]) => {
      addParameterGradients(pass, dy, input, layer);
      return inputGradient(pass, dy, layer, { inputId: x.id });
    },
  );
}

/** Of the wide inner tensor only the values before the activation are saved. */
export function feedForward(
  pass: FusedPass,
  x: Tensor,
  expand: string,
  activation: Activation,
  contract: string,
): Tensor {
  return pass.record(
    x,
    pass.trains(`${expand}.weight`),
    (save) => {
      const before = save && pass.createLike(x, pass.parameter(`${expand}.weight`).weights.rows);
      const inner = project(pass, x, expand, { activation, before: before && pass.matrix(before) });
      save?.([x, before!]);
      return project(pass, inner, contract);
    },
    (dy, [input, inner]) => {
      // This also activates `inner` in place, which is what the next line needs.
      const dInner = inputGradient(pass, dy, contract, {
        activationGradient: activation,
        before: pass.matrix(inner),
      });
      addParameterGradients(pass, dy, inner, contract);
      addParameterGradients(pass, dInner, input, expand);
      return inputGradient(pass, dInner, expand, { inputId: x.id });
    },
  );
}
