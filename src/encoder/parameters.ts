// Which of a model's parameters train and how fast, and their values at the start.
import type { Network, ParameterSpec } from '../ops/ops.ts';
import {
  elementCount,
  modelShapes,
  type Architecture,
  type Head,
  type Weights,
} from '../recipe/architecture.ts';
import { hash, randomStream } from '../recipe/random.ts';

export interface Training {
  /** Lower layers that do not train. Any at all freezes the embeddings too. */
  frozenLayers: number;
  layerDecay: number;
  headRate?: number;
}

const isNorm = (name: string): boolean => /norm\.\w+$/i.test(name);

/** 0 for the embeddings, then one more for each layer, and for the head. */
function depthOf(name: string, layers: number): number {
  const [part, index] = name.split('.');
  return part === 'embeddings' ? 0 : part === 'layers' ? Number(index) + 1 : layers + 1;
}

/** Without `training`, everything is frozen. */
export function parameterSpecs(
  model: Architecture,
  head: Head,
  training?: Training,
): ParameterSpec[] {
  return Object.entries(modelShapes(model, head)).map(([name, shape]) => {
    const depth = depthOf(name, model.layers);
    if (!training || (training.frozenLayers > 0 && depth <= training.frozenLayers))
      return { name, shape };
    const { layerDecay, headRate = 1 } = training;
    const rateScale = depth > model.layers ? headRate : layerDecay ** (model.layers + 1 - depth);
    return {
      name,
      shape,
      training: { rateScale, decays: !isNorm(name) && !name.endsWith('.bias') },
    };
  });
}

/** As Transformers initialises: normal weights, zero biases and unit norms. */
function draw(name: string, count: number, deviation: number, seed: number): Float32Array {
  const values = new Float32Array(count);
  if (name.endsWith('.bias')) return values;
  if (isNorm(name)) return values.fill(1);
  const random = randomStream(hash(seed, name));
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return values.map(() => deviation * normal());
}

/** The stored weights, and drawn ones in place of any that are missing. */
export function completeWeights(
  model: Architecture,
  head: Head,
  stored: Weights | undefined,
  seed: number,
): Weights {
  const shapes = modelShapes(model, head);
  return {
    has: (name) => name in shapes,
    read: async (name) =>
      stored?.has(name)
        ? stored.read(name)
        : draw(name, elementCount(shapes[name]), model.initializerRange, seed),
  };
}

export async function loadWeights(
  network: Network,
  specs: ParameterSpec[],
  weights: Weights,
): Promise<void> {
  for (const { name } of specs) await network.write(name, await weights.read(name));
}
