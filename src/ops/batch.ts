/** A window as the encoder sees it. Tokens whose label is `NO_LABEL` are not targets. */
export interface Example {
  ids: ArrayLike<number>;
  labels: ArrayLike<number>;
  /** Seeds the window's dropout masks. Without it there is no dropout. */
  dropoutKey?: number;
}

export const NO_LABEL = -100;

/** Windows packed end to end, so that no padding is ever computed. */
export interface Batch {
  windows: { start: number; length: number; dropoutKey: number }[];
  hasDropout: boolean;
  ids: Int32Array;
  /** Each token's place in its window. */
  positions: Int32Array;
  /** The tokens that have a label, and those labels. */
  targets: Int32Array;
  labels: Int32Array;
}

export function pack(examples: Example[]): Batch {
  const windows: Batch['windows'] = [];
  const [ids, positions, targets, labels]: number[][] = [[], [], [], []];
  for (const example of examples) {
    const { length } = example.ids;
    windows.push({ start: ids.length, length, dropoutKey: example.dropoutKey ?? 0 });
    for (let position = 0; position < length; position++) {
      if (example.labels[position] !== NO_LABEL) {
        targets.push(ids.length);
        labels.push(example.labels[position]);
      }
      ids.push(example.ids[position]);
      positions.push(position);
    }
  }
  return {
    windows,
    hasDropout: examples[0].dropoutKey !== undefined,
    ids: Int32Array.from(ids),
    positions: Int32Array.from(positions),
    targets: Int32Array.from(targets),
    labels: Int32Array.from(labels),
  };
}

/** Packs examples, in order, into as few batches of at most `capacity` tokens as will hold them. */
export function* packAll(examples: Iterable<Example>, capacity: number): Generator<Batch> {
  let group: Example[] = [];
  let tokens = 0;
  for (const example of examples) {
    if (tokens + example.ids.length > capacity) {
      yield pack(group);
      [group, tokens] = [[], 0];
    }
    group.push(example);
    tokens += example.ids.length;
  }
  if (group.length > 0) yield pack(group);
}
