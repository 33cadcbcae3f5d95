// Tagsmith as a contestant: the same runner and step that training uses.
import { tokenLimit } from '../src/encoder/cost.ts';
import { logitsOf } from '../src/encoder/encoder.ts';
import { loadWeights, parameterSpecs } from '../src/encoder/parameters.ts';
import { openGpu } from '../src/gpu/device.ts';
import { packAll } from '../src/ops/batch.ts';
import { matmul } from '../src/ops/matmul/launch.ts';
import { candidatesFor } from '../src/ops/tuning/variants.ts';
import { openTrialRun } from '../src/train/trial-run.ts';
import { openEngine } from '../src/workflows/engine.ts';
import type { Batch, OpenContestant } from './contestant.ts';

const lengthsOf = (batch: Batch): number[] => batch.map(({ ids }) => ids.length);

export const open: OpenContestant = async ({
  gpu,
  architecture,
  head,
  weights,
  batches,
  training,
}) => {
  const { runtime } = await openEngine({ gpu });
  const least = Math.max(...batches.flatMap(lengthsOf));
  const largest = Math.max(...batches.map((batch) => lengthsOf(batch).reduce((a, b) => a + b)));
  const wanted = Math.min(largest, tokenLimit(architecture, training ? architecture.layers : 0));
  if (training) return openTrialRun(runtime, architecture, head, { wanted, least }, weights);

  const specs = parameterSpecs(architecture, head);
  const network = await runtime.createNetwork(specs, wanted);
  await loadWeights(network, specs, weights);
  return {
    predict(batch) {
      const everyToken = batch.map(({ ids }) => ({ ids, labels: ids }));
      const compute = logitsOf(architecture, 'ner');
      return Promise.all(
        [...packAll(everyToken, wanted)].map((packed) => network.forward(packed, compute)),
      );
    },
  };
};

/** The best FLOP/s of any candidate tile on one plain 512 x 384 x 1536 product. */
export async function matmulFlops(webGpu: GPU): Promise<number> {
  const gpu = (await openGpu(webGpu))!;
  const [rows, depth, columns] = [512, 384, 1536];
  const matrix = (height: number, width: number) =>
    gpu.matrix(gpu.createTensor(height, width, height));
  const product = { a: matrix(rows, depth), b: matrix(depth, columns), c: matrix(rows, columns) };
  let best = 0;
  for (const tile of candidatesFor(gpu).inputGradient) {
    for (let count = 1, ms = 0; ms < 1000; count *= 2) {
      const start = performance.now();
      for (let done = 0; done < count; done++) matmul(gpu, 'inputGradient', tile, product);
      await gpu.read({ ...product.c, rows: 1 });
      ms = performance.now() - start;
      // The first pass compiles.
      if (count === 1) ms = 0;
      else best = Math.max(best, (2000 * count * rows * depth * columns) / ms);
    }
  }
  return best;
}
