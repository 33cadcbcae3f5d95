// Making a bind group is half the host's cost of a dispatch, and every step binds the same buffers.
import { BINDING_ALIGNMENT, matrixBytes, type Matrix } from './matrix.ts';

/** Several steps' worth. Past it, the cache starts afresh. */
const MOST_GROUPS = 8192;

export class BindGroups {
  private readonly groups = new Map<string, GPUBindGroup>();
  private readonly serials = new WeakMap<object, number>();
  private nextSerial = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly uniforms: GPUBuffer,
  ) {}

  /** A number for each object, in the order they are first seen. */
  serial(object: object): number {
    if (!this.serials.has(object)) this.serials.set(object, this.nextSerial++);
    return this.serials.get(object)!;
  }

  /** The uniforms come first, at a dynamic offset. */
  get(layout: GPUBindGroupLayout, matrices: Matrix[]): GPUBindGroup {
    const resources = matrices.map((matrix) => ({
      buffer: matrix.buffer,
      offset: matrix.offset,
      size: matrix.rowsVary ? undefined : matrixBytes(matrix),
    }));
    let key = `${this.serial(layout)}`;
    for (const { buffer, offset, size } of resources)
      key += ` ${this.serial(buffer)} ${offset} ${size}`;
    let group = this.groups.get(key);
    if (!group) {
      if (this.groups.size === MOST_GROUPS) this.clear();
      const entries = [{ buffer: this.uniforms, size: BINDING_ALIGNMENT }, ...resources].map(
        (resource, binding) => ({ binding, resource }),
      );
      this.groups.set(key, (group = this.device.createBindGroup({ layout, entries })));
    }
    return group;
  }

  clear(): void {
    this.groups.clear();
  }
}
