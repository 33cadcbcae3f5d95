export function logSoftmax(logits: Float32Array): Float32Array {
  const top = logits.reduce((most, logit) => Math.max(most, logit));
  const logSum = top + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0));
  return logits.map((logit) => logit - logSum);
}

export const argmax = (values: Float32Array): number =>
  values.reduce((best, value, index) => (value > values[best] ? index : best), 0);
