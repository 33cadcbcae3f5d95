import type { Activation } from '../../recipe/architecture.ts';

export const TANH_GELU = { scale: Math.sqrt(2 / Math.PI), cubic: 0.044715 };

/** Every activation here is x * gate(x). */
const GATES: Record<Activation, { gate: string; slope: string }> = {
  // The normal distribution function, from Abramowitz and Stegun's 7.1.26: within 1e-7.
  gelu: {
    gate: `let t = 1.0 / (1.0 + 0.2316419 * abs(x));
      let series = 0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429)));
      let tail = 0.39894228 * exp(-0.5 * x * x) * t * series;
      return select(tail, 1.0 - tail, x > vec4f());`,
    slope: '0.39894228 * exp(-0.5 * x * x)',
  },
  // Written as a clamped logistic, because Metal's tanh overflows.
  'gelu-tanh': {
    gate: `let inner = ${2 * TANH_GELU.scale} * (x + ${TANH_GELU.cubic} * x * x * x);
      return 1.0 / (1.0 + exp(min(-inner, vec4f(80))));`,
    slope: `gate(x) * (1.0 - gate(x)) * ${2 * TANH_GELU.scale} * (1.0 + ${3 * TANH_GELU.cubic} * x * x)`,
  },
  relu: { gate: 'return select(vec4f(), vec4f(1), x > vec4f());', slope: '0.0' },
};

export const activationWgsl = (activation: Activation): string => `
  fn gate(x: vec4f) -> vec4f { ${GATES[activation].gate} }
  fn activate(x: vec4f) -> vec4f { return x * gate(x); }
  fn activationSlope(x: vec4f) -> vec4f { return gate(x) + x * ${GATES[activation].slope}; }`;
