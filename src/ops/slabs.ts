// Parameters live off the tape, side by side in a few large buffers. Backward kernels add into
// the gradient slabs, so accumulation is free and the optimiser is a few dispatches.
import type { Gpu } from '../gpu/device.ts';
import { ALIGNED_VALUES, roundUp, type Matrix } from '../gpu/matrix.ts';
import { elementCount } from '../recipe/architecture.ts';
import type { ParameterSpec, Slot } from './ops.ts';

/** Rows of one parameter. Only a vocabulary table too large for one binding has several. */
export interface Shard {
  firstRow: number;
  weights: Matrix;
  gradients?: Matrix;
  firstMoments?: Matrix;
  secondMoments?: Matrix;
}

/** Whole slabs of trained parameters, in rows of `ALIGNED_VALUES`, with each row's rate and decay. */
export type TrainedSlab = Record<Slot | 'rates', Matrix>;

interface Placement {
  spec: ParameterSpec;
  firstRow: number;
  rows: number;
  columns: number;
  /** In values, from the start of the slab. */
  start: number;
  end: number;
}

const SLOTS: Slot[] = ['weights', 'gradients', 'firstMoments', 'secondMoments'];

function place(specs: ParameterSpec[], slabValues: number): Placement[][] {
  const slabs: Placement[][] = [];
  let used = Infinity;
  for (const spec of specs) {
    const columns = spec.shape.at(-1)!;
    const totalRows = elementCount(spec.shape) / columns;
    const shardRows =
      Math.max(1, Math.floor(slabValues / columns / ALIGNED_VALUES)) * ALIGNED_VALUES;
    for (let firstRow = 0; firstRow < totalRows; firstRow += shardRows) {
      const rows = Math.min(shardRows, totalRows - firstRow);
      const size = roundUp(rows * columns, ALIGNED_VALUES);
      if (used + size > slabValues) {
        slabs.push([]);
        used = 0;
      }
      slabs.at(-1)!.push({ spec, firstRow, rows, columns, start: used, end: (used += size) });
    }
  }
  return slabs;
}

export class Slabs {
  readonly trained: TrainedSlab[] = [];
  private readonly shardsByName = new Map<string, Shard[]>();
  private readonly buffers: GPUBuffer[] = [];

  constructor(
    private readonly gpu: Gpu,
    specs: ParameterSpec[],
    slabBytes: number,
  ) {
    const withTraining = (wanted: boolean) => specs.filter((spec) => !!spec.training === wanted);
    for (const slab of place(withTraining(false), slabBytes / 4)) this.addSlab(slab, ['weights']);
    for (const slab of place(withTraining(true), slabBytes / 4)) {
      this.trained.push({ ...this.addSlab(slab, SLOTS), rates: this.addRates(slab) });
    }
  }

  shards(name: string): Shard[] {
    const shards = this.shardsByName.get(name);
    if (!shards) throw new Error(`There is no parameter ${name}.`);
    return shards;
  }

  write(name: string, values: Float32Array, slot: Slot): void {
    for (const { firstRow, [slot]: matrix } of this.shards(name)) {
      const { rows, columns } = matrix!;
      this.gpu.write(matrix!, values.subarray(firstRow * columns, (firstRow + rows) * columns));
    }
  }

  async read(name: string, slot: Slot): Promise<Float32Array> {
    const shards = this.shards(name);
    const parts = await Promise.all(shards.map((shard) => this.gpu.read(shard[slot]!)));
    if (parts.length === 1) return parts[0];
    const values = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
    shards.forEach(({ firstRow, weights }, i) => values.set(parts[i], firstRow * weights.columns));
    return values;
  }

  /** A zeroed matrix that lives as long as the parameters do. */
  allocate(rows: number, columns: number): Matrix {
    const buffer = this.gpu.allocate(4 * rows * columns);
    this.buffers.push(buffer);
    return { buffer, offset: 0, rows, columns, stride: columns };
  }

  dispose(): void {
    for (const buffer of this.buffers.splice(0)) this.gpu.free(buffer);
  }

  private addSlab(placements: Placement[], slots: Slot[]): Record<Slot, Matrix> {
    const bySlot = (matrix: (slot: Slot) => Matrix) =>
      Object.fromEntries(slots.map((slot) => [slot, matrix(slot)])) as Record<Slot, Matrix>;
    const slab = bySlot(() =>
      this.allocate(placements.at(-1)!.end / ALIGNED_VALUES, ALIGNED_VALUES),
    );
    for (const { spec, firstRow, rows, columns, start } of placements) {
      const view = { offset: 4 * start, rows, columns, stride: columns };
      const shard = { firstRow, ...bySlot((slot) => ({ ...view, buffer: slab[slot].buffer })) };
      this.shardsByName.set(spec.name, [...(this.shardsByName.get(spec.name) ?? []), shard]);
    }
    return slab;
  }

  private addRates(placements: Placement[]): Matrix {
    const rates = this.allocate(placements.at(-1)!.end / ALIGNED_VALUES, 1);
    const values = new Float32Array(rates.rows);
    for (const { spec, start, end } of placements) {
      // The sign carries whether the parameter decays, which halves the table.
      const { rateScale, decays } = spec.training!;
      values.fill(decays ? rateScale : -rateScale, start / ALIGNED_VALUES, end / ALIGNED_VALUES);
    }
    this.gpu.write(rates, values);
    return rates;
  }
}
