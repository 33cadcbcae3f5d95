export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

function logSumExp(logits: Float32Array): number {
  const top = logits[argmax(logits)];
  let sum = 0;
  for (let at = 0; at < logits.length; at++) sum += Math.exp(logits[at] - top);
  return top + Math.log(sum);
}

export const logProbability = (logits: Float32Array, index: number): number =>
  logits[index] - logSumExp(logits);

export function logSoftmax(logits: Float32Array): Float32Array {
  const logSum = logSumExp(logits);
  return logits.map((logit) => logit - logSum);
}
