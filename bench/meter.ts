// Watches WebGPU itself, so that every contestant is measured with one yardstick.

export interface Meter {
  dispatches: number;
  /** When the host last handed work to the GPU. */
  lastSubmit: number;
  /** The most bytes held in buffers at once, pools included. */
  peakBytes: number;
}

function after<Target extends object>(
  prototype: Target,
  method: keyof Target,
  observe: (self: Target, result: unknown) => void,
): void {
  const original = prototype[method] as (...parameters: unknown[]) => unknown;
  Object.defineProperty(prototype, method, {
    value(this: Target, ...parameters: unknown[]) {
      const result = original.apply(this, parameters);
      observe(this, result);
      return result;
    },
  });
}

export function startMeter(): Meter {
  const meter: Meter = { dispatches: 0, lastSubmit: 0, peakBytes: 0 };
  const live = new WeakSet<GPUBuffer>();
  let bytes = 0;
  after(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', () => meter.dispatches++);
  after(GPUQueue.prototype, 'submit', () => (meter.lastSubmit = performance.now()));
  after(GPUDevice.prototype, 'createBuffer', (_, buffer) => {
    live.add(buffer as GPUBuffer);
    bytes += (buffer as GPUBuffer).size;
    meter.peakBytes = Math.max(meter.peakBytes, bytes);
  });
  after(GPUBuffer.prototype, 'destroy', (buffer) => {
    if (live.delete(buffer)) bytes -= buffer.size;
  });
  return meter;
}
