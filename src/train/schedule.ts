// Everything about a step follows from its number, so a resumed run repeats an unbroken one.
import { hash, shuffled } from '../recipe/random.ts';

/** Linear warm-up and decay, as Transformers': `step` counts from 0, where the rate is 0. */
export function rateFactor(step: number, steps: number, warmupRatio: number): number {
  const warmup = Math.ceil(steps * warmupRatio);
  return step < warmup ? step / warmup : (steps - step) / Math.max(1, steps - warmup);
}

/** Gives each step's items, in a fresh order each epoch. An epoch's last batch may be short. */
export function batchOrder<Item>(
  items: Item[],
  batchSize: number,
  seed: number,
): (step: number) => Item[] {
  const stepsPerEpoch = Math.ceil(items.length / batchSize);
  let current = { epoch: -1, order: items };
  return (step) => {
    const epoch = Math.floor(step / stepsPerEpoch);
    if (current.epoch !== epoch)
      current = { epoch, order: shuffled(items, hash(seed, 'order', epoch)) };
    const first = (step % stepsPerEpoch) * batchSize;
    return current.order.slice(first, first + batchSize);
  };
}
