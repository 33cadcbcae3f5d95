// The GPU as Tagsmith uses it: memory, transfers, submission and asynchronous errors.
import * as tf from '@tensorflow/tfjs-core';
import type { DeviceInfo } from '../recipe/events.ts';
import { errorText, refuse } from '../recipe/problem.ts';
import { startWebGpuBackend, type Backend } from './backend.ts';
import { BindGroups } from './bind-groups.ts';
import { BINDING_ALIGNMENT, matrixBytes, type Matrix } from './matrix.ts';

/** Submissions stay short, because Windows resets a GPU that is busy for two seconds. */
const DISPATCHES_PER_SUBMISSION = 32;
const OPTIONAL_FEATURES = ['shader-f16', 'subgroups'] as GPUFeatureName[];

export class Gpu {
  readonly info: DeviceInfo;
  /** The fewest threads a subgroup can have, or 0 without subgroups. */
  readonly subgroupSize: number;
  readonly hasF16: boolean;
  dispatchCount = 0;
  peakBytes = 0;
  /** For timing only: running each dispatch again adds GPU time and next to none of the host's. */
  repeats = 1;

  private ownBytes = 0;
  private pending = 0;
  private readonly uniforms: GPUBuffer;
  private readonly uniformValues = new DataView(
    new ArrayBuffer(DISPATCHES_PER_SUBMISSION * BINDING_ALIGNMENT),
  );
  private readonly bindGroups: BindGroups;
  /** Numbers the pool's buffers in the order they were made. */
  private readonly serials = new Map<GPUBuffer, number>();
  private readonly usedRows = new WeakMap<object, number>();

  constructor(
    readonly device: GPUDevice,
    private readonly backend: Backend,
    adapter: GPUAdapterInfo & { subgroupMinSize?: number; isFallbackAdapter?: boolean },
  ) {
    const name = adapter.description || `${adapter.vendor} ${adapter.architecture}`.trim();
    const software = adapter.isFallbackAdapter || /llvmpipe|swiftshader|basic render/i.test(name);
    this.info = { name: name || 'WebGPU', gpu: software ? 'software' : 'hardware' };
    this.subgroupSize = device.features.has('subgroups') ? (adapter.subgroupMinSize ?? 0) : 0;
    this.hasF16 = device.features.has('shader-f16');
    this.uniforms = device.createBuffer({
      size: this.uniformValues.byteLength,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    this.bindGroups = new BindGroups(device, this.uniforms);
  }

  /** Everything allocated now, the tensor pool's idle buffers included. */
  get bytes(): number {
    return this.ownBytes + this.backend.bufferManager.numBytesAllocated;
  }

  /** A zeroed buffer outside the tensor pool. */
  allocate(size: number): GPUBuffer {
    this.ownBytes += size;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ size, usage });
  }

  free(buffer: GPUBuffer): void {
    this.submit();
    this.ownBytes -= buffer.size;
    buffer.destroy();
  }

  /** The pool is keyed by exact size, so a tensor has a fixed capacity and uses its first rows. */
  createTensor(rows: number, columns: number, capacity: number): tf.Tensor {
    const info = this.backend.makeTensorInfo([capacity, columns], 'float32');
    this.backend.uploadToGPU(info.dataId);
    const buffer = this.backend.tensorMap.get(info.dataId).resource;
    if (!this.serials.has(buffer)) this.serials.set(buffer, this.serials.size);
    this.usedRows.set(info.dataId, rows);
    return tf.engine().makeTensorFromTensorInfo(info);
  }

  matrix({ dataId, shape }: tf.Tensor): Matrix {
    const columns = shape[1]!;
    const buffer = this.backend.tensorMap.get(dataId).resource;
    const rows = this.usedRows.get(dataId)!;
    return { buffer, offset: 0, rows, columns, stride: columns, rowsVary: true };
  }

  /** The pool never evicts by itself. No tensor may be alive. */
  emptyPool(): void {
    this.submit();
    this.backend.bufferManager.dispose();
    this.bindGroups.clear();
    this.serials.clear();
  }

  /** Comes after all submitted work, but before any that is only recorded. */
  write(target: Matrix, values: Float32Array | Int32Array): void {
    this.device.queue.writeBuffer(
      target.buffer,
      target.offset,
      values as Float32Array<ArrayBuffer>,
    );
  }

  /** Copies the values as they stand after the work recorded so far; later work may follow at once. */
  async read(source: Matrix): Promise<Float32Array> {
    const size = matrixBytes(source);
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const staging = this.device.createBuffer({ size, usage });
    this.backend.ensureCommandEncoderReady();
    this.backend.endComputePassEncoder();
    this.backend.commandEncoder!.copyBufferToBuffer(source.buffer, source.offset, staging, 0, size);
    this.submit();
    try {
      await staging.mapAsync(GPUMapMode.READ);
      return new Float32Array(staging.getMappedRange().slice(0, 4 * source.rows * source.stride));
    } catch (error) {
      refuse({ code: 'gpu-failed', reason: errorText(error) });
    } finally {
      staging.destroy();
    }
  }

  /** Records one dispatch. Its uniforms are integers, then floats; the buffers follow them. */
  dispatch(
    program: { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout },
    arguments_: { integers: number[]; floats: number[]; matrices: Matrix[] },
    [x, y = 1, z = 1]: number[],
  ): void {
    const offset = this.pending * BINDING_ALIGNMENT;
    let at = offset - 4;
    for (const value of arguments_.integers) this.uniformValues.setUint32((at += 4), value, true);
    for (const value of arguments_.floats) this.uniformValues.setFloat32((at += 4), value, true);

    this.backend.ensureCommandEncoderReady();
    const pass = (this.backend.computePassEncoder ??=
      this.backend.commandEncoder!.beginComputePass());
    pass.setPipeline(program.pipeline);
    pass.setBindGroup(0, this.bindGroups.get(program.layout, offset, arguments_.matrices));
    for (let run = 0; run < this.repeats; run++) pass.dispatchWorkgroups(x, y, z);
    this.dispatchCount++;
    if (++this.pending === DISPATCHES_PER_SUBMISSION) this.submit();
  }

  submit(): void {
    this.peakBytes = Math.max(this.peakBytes, this.bytes);
    if (!this.backend.commandEncoder) return;
    this.backend.endComputePassEncoder();
    const written = this.pending * BINDING_ALIGNMENT;
    this.device.queue.writeBuffer(this.uniforms, 0, this.uniformValues.buffer, 0, written);
    this.backend.submitQueue();
    this.pending = 0;
  }

  /** Records and submits `work` at once. WebGPU reports failures late, so they reject the result. */
  async checked<Result>(work: () => Result): Promise<Awaited<Result>> {
    const filters = ['out-of-memory', 'validation', 'internal'] as const;
    for (const filter of filters.toReversed()) this.device.pushErrorScope(filter);
    // With the pool in one order, like work gets the same buffers, and so finds its bind groups.
    for (const idle of this.backend.bufferManager.freeBuffers.values()) {
      idle.sort((a, b) => this.serials.get(b)! - this.serials.get(a)!);
    }
    const result = (async () => work())();
    this.submit();
    const errors = Promise.all(filters.map(() => this.device.popErrorScope()));
    await Promise.allSettled([result, errors]);
    const [outOfMemory, ...others] = await errors.catch((error) =>
      refuse({ code: 'gpu-failed', reason: errorText(error) }),
    );
    if (outOfMemory) refuse({ code: 'gpu-out-of-memory' });
    for (const error of others) if (error) refuse({ code: 'gpu-failed', reason: error.message });
    return await result;
  }
}

/** Undefined where there is no adapter, or it gives no device. */
export async function openGpu(gpu: GPU | undefined): Promise<Gpu | undefined> {
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!gpu || !adapter) return undefined;
  const requiredFeatures = OPTIONAL_FEATURES.filter((feature) => adapter.features.has(feature));
  const device = await adapter.requestDevice({ requiredFeatures }).catch(() => undefined);
  if (!device) return undefined;
  return new Gpu(device, await startWebGpuBackend(gpu, device, adapter.info), adapter.info);
}
