import { NO_LABEL, packAll, type Example } from '../ops/batch.ts';
import type { Computation, Network } from '../ops/ops.ts';
import type { Architecture } from '../recipe/architecture.ts';
import type { Tokenizer } from '../tokenize/tokenizer.ts';
import { rangesAroundUnits, windowRanges } from '../tokenize/windows.ts';

/** A loaded model, and the size of what it takes at once. */
export interface Runner {
  network: Network;
  architecture: Architecture;
  capacity: number;
}

export interface Framing {
  tokenizer: Tokenizer;
  maxLength: number;
}

export interface Window extends Example {
  ids: Int32Array;
  labels: Int32Array;
  /** 1 for each token that is masked together with the one before it. */
  joined?: Uint8Array;
}

/** A text's windows between their special tokens. Each token's label goes to the window that owns it. */
export function toWindows(
  { tokenizer, maxLength }: Framing,
  ids: Int32Array,
  labels: Int32Array,
  joined?: Uint8Array,
): Window[] {
  const ranges = joined
    ? rangesAroundUnits(joined, maxLength)
    : windowRanges(ids.length, maxLength);
  return ranges.map(({ start, end, ownedStart, ownedEnd }) => {
    const length = end - start + 2;
    const window: Window = {
      ids: new Int32Array(length),
      labels: new Int32Array(length).fill(NO_LABEL),
    };
    window.ids[0] = tokenizer.special.first;
    window.ids.set(ids.subarray(start, end), 1);
    window.ids[length - 1] = tokenizer.special.last;
    window.labels.set(labels.subarray(ownedStart, ownedEnd), 1 + ownedStart - start);
    if (joined) (window.joined = new Uint8Array(length)).set(joined.subarray(start, end), 1);
    return window;
  });
}

export const hasTarget = ({ labels }: Window): boolean =>
  labels.some((label) => label !== NO_LABEL);

/** The result of each pass over each batch of the windows. The next one runs while one is used. */
export async function* forwardAll(
  { network, capacity }: Runner,
  windows: Iterable<Window>,
  passes: Computation | Computation[],
  signal?: AbortSignal,
): AsyncGenerator<Float32Array> {
  let running: Promise<Float32Array> | undefined;
  for (const batch of packAll(windows, capacity)) {
    signal?.throwIfAborted();
    for (const compute of [passes].flat()) {
      const previous = running;
      running = network.forward(batch, compute);
      // If the caller leaves early, nobody awaits this one.
      running.catch(() => {});
      if (previous) yield await previous;
    }
  }
  if (running) yield await running;
}
