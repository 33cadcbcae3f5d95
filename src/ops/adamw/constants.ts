/** PyTorch's defaults. */
export const BETA_1 = 0.9;
export const BETA_2 = 0.999;
export const EPSILON = 1e-8;
export const CLIP_EPSILON = 1e-6;

export const biasCorrections = (step: number): { first: number; second: number } => ({
  first: 1 / (1 - BETA_1 ** step),
  second: 1 / (1 - BETA_2 ** step),
});
