// A BERT-base that is ready to be saved and restored, under Node or in a browser.
import { parameterSpecs } from '../src/encoder/parameters.ts';
import { elementCount } from '../src/recipe/architecture.ts';
import type { KeyValueStore } from '../src/store/key-value.ts';
import { Checkpoints } from '../src/train/checkpoint.ts';
import { BENCHMARK_MODELS } from '../src/workflows/benchmark.ts';
import { openEngine } from '../src/workflows/engine.ts';

export { indexedDbStore } from '../workers/indexed-db.ts';

export type CheckpointJob = Record<'save' | 'restore', () => Promise<void>>;

export async function prepare(gpu: GPU | undefined, store: KeyValueStore): Promise<CheckpointJob> {
  const training = { frozenLayers: 0, layerDecay: 1 };
  const specs = parameterSpecs(BENCHMARK_MODELS['BERT-base'], { objective: 'mlm' }, training);
  const network = await (await openEngine({ gpu })).runtime.createNetwork(specs, 16);
  // A software GPU's memory is the process's, and counts from when it is first written.
  for (const { name, shape } of specs) {
    const values = new Float32Array(elementCount(shape)).map(Math.random);
    for (const slot of ['weights', 'firstMoments', 'secondMoments'] as const)
      await network.write(name, values, slot);
    await network.read(name);
  }
  const checkpoints = new Checkpoints(store);
  const progress = { losses: [], epochs: [], tokens: 0, seconds: 0, capacity: 16 };
  return {
    save: () => checkpoints.saveProgress(progress, network, specs),
    async restore() {
      await checkpoints.restore((await checkpoints.readProgress())!, network, specs);
      await network.read(specs[0].name);
    },
  };
}
