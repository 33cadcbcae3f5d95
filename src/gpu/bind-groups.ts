// Making a bind group is half the host's cost of a dispatch, and every step binds the same buffers.
import { BINDING_ALIGNMENT, matrixBytes, type Matrix } from './matrix.ts';
import { PathCache } from './path-cache.ts';

/** Several steps' worth. Past it, the cache starts afresh. */
const MOST_GROUPS = 8192;

const boundSize = (matrix: Matrix): number | undefined =>
  matrix.rowsVary ? undefined : matrixBytes(matrix);

export class BindGroups {
  private groups = new PathCache<GPUBindGroup>();
  private count = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly uniforms: GPUBuffer,
  ) {}

  /** The uniforms come first. */
  get(layout: GPUBindGroupLayout, uniformOffset: number, matrices: Matrix[]): GPUBindGroup {
    if (this.count === MOST_GROUPS) this.clear();
    let place = this.groups.at(layout).at(uniformOffset);
    for (const matrix of matrices)
      place = place.at(matrix.buffer).at(matrix.offset).at(boundSize(matrix));
    if (place.value) return place.value;

    this.count++;
    const entries = [
      { buffer: this.uniforms, offset: uniformOffset, size: BINDING_ALIGNMENT },
      ...matrices.map((matrix) => ({
        buffer: matrix.buffer,
        offset: matrix.offset,
        size: boundSize(matrix),
      })),
    ].map((resource, binding) => ({ binding, resource }));
    return (place.value = this.device.createBindGroup({ layout, entries }));
  }

  clear(): void {
    [this.groups, this.count] = [new PathCache(), 0];
  }
}
