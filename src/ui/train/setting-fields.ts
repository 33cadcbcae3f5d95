import type { Setting } from '../../recipe/recipe.ts';

export const FIELDS: Record<Setting, [name: string, help: string]> = {
  epochs: ['Epochs', 'Passes over the training text.'],
  maxSteps: ['Steps', 'Train for this many batches, whatever the epochs.'],
  minutes: ['Time budget', 'Train for this many minutes, whatever the epochs.'],
  batchSize: ['Batch size', 'Windows of text in each step.'],
  learningRate: ['Learning rate', 'The size of a step at its peak, such as 1e-4.'],
  layerDecay: ['Layer decay', 'Each layer learns at this share of the one above.'],
  headRate: ['Head rate', 'The last layer, which is new, learns this many times as fast.'],
  warmupRatio: ['Warm-up', 'The share of steps over which the rate rises.'],
  weightDecay: ['Weight decay', 'Pulls weights towards zero, against overfitting.'],
  maxGradientNorm: ['Gradient clipping', 'Larger gradients are scaled down to this norm.'],
  maxLength: ['Window length', 'In tokens. Longer texts overlap; none is cut off.'],
  frozenLayers: ['Frozen layers', 'Lower layers left as they are: faster, in less memory.'],
  saveSteps: ['Checkpoint every', 'In steps. Otherwise checkpoints go by the clock.'],
};
