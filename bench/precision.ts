// Trains one model twice with one seed, with f16 operands and without, and compares the losses.
//   npm run bench:precision -- MODEL CORPUS [BATCH_SIZE]
import { readCorpusPaths } from '../src/cli/corpus-files.ts';
import { nodeGpu } from '../src/cli/dawn.ts';
import { loadModel, pretrainedChoice } from '../src/cli/model-source.ts';
import { openGpu } from '../src/gpu/device.ts';
import { fusedRuntime } from '../src/ops/fused.ts';
import {
  candidatesFor,
  hardwareCandidates,
  pickVariants,
  type Variants,
} from '../src/ops/tuning/variants.ts';
import { parseRecipe } from '../src/recipe/recipe.ts';
import { memoryStore } from '../src/store/memory.ts';
import { runRecipe } from '../src/workflows/run-recipe.ts';

const STEPS = 200;
const [name, corpus, batchSize = 16] = process.argv.slice(2);
const choice = pretrainedChoice(name);
const model = await loadModel(choice);
const splits = [{ train: await readCorpusPaths([corpus]), dev: [], test: [] }];
const stage = {
  objective: 'ner',
  data: { train: [corpus] },
  maxSteps: STEPS,
  batchSize: +batchSize,
};
const recipe = parseRecipe({ model: choice, stages: [stage] });
const gpu = (await openGpu(await nodeGpu()))!;

async function lossesWith(variants: Variants): Promise<number[]> {
  const runtime = fusedRuntime(gpu, variants);
  const runtimeFor = () => ({ runtime, kernels: undefined });
  const engine = { device: gpu.info, runtime, runtimeFor, flopsPerSecond: 1 };
  const inputs = { engine, model, splits, checkpoints: memoryStore(), resume: false };
  const losses: number[] = [];
  for await (const event of runRecipe(recipe, inputs, new AbortController().signal)) {
    if (event.type === 'step') losses.push(event.loss);
  }
  return losses;
}

const halfTile = hardwareCandidates(gpu).forward.find(({ half }) => half);
if (!halfTile) throw new Error(`${gpu.info.name} has no f16.`);
const variants = pickVariants(candidatesFor(gpu));
const exact = await lossesWith(variants);
const half = await lossesWith({ ...variants, forward: halfTile });
const gaps = exact
  .map((loss, step) => (100 * Math.abs(half[step] - loss)) / loss)
  .sort((a, b) => a - b);
console.log(
  `Over ${STEPS} steps f16's loss differs from f32's by a median of ${gaps[STEPS / 2].toFixed(3)}%, and at most ${gaps.at(-1)!.toFixed(3)}%.`,
);
process.exit(0);
