// The only file that touches the members of TensorFlow.js's backends.
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';

/** The backend's command recorder and pool are private in its types only, so its version is pinned. */
export interface Backend extends Pick<
  WebGPUBackend,
  | 'makeTensorInfo'
  | 'uploadToGPU'
  | 'ensureCommandEncoderReady'
  | 'endComputePassEncoder'
  | 'submitQueue'
> {
  bufferManager: {
    numBytesAllocated: number;
    freeBuffers: Map<string, GPUBuffer[]>;
    dispose(): void;
  };
  tensorMap: { get(dataId: object): { resource: GPUBuffer } };
  commandEncoder: GPUCommandEncoder | null;
  computePassEncoder: GPUComputePassEncoder | null;
}

export type BackendName = 'webgpu' | 'wasm';

/** Takes effect at once, as the backend is already started. */
export function selectBackend(name: BackendName): void {
  if (tf.getBackend() !== name) void tf.setBackend(name);
}

export async function startWebGpuBackend(
  gpu: GPU,
  device: GPUDevice,
  info: GPUAdapterInfo,
): Promise<Backend> {
  // The backend refuses to start without navigator.gpu, which Node lacks.
  if (!globalThis.navigator) Object.assign(globalThis, { navigator: {} });
  if (!globalThis.navigator.gpu) Object.assign(globalThis.navigator, { gpu });
  const { WebGPUBackend } = await import('@tensorflow/tfjs-backend-webgpu');
  if (tf.findBackendFactory('webgpu')) tf.removeBackend('webgpu');
  const backend = new WebGPUBackend(device, info);
  tf.registerBackend('webgpu', () => backend);
  await tf.setBackend('webgpu');
  return backend as unknown as Backend;
}

export async function startWasmBackend(wasmPaths?: Record<string, string>): Promise<void> {
  const [{ setWasmPaths }] = await Promise.all([
    import('@tensorflow/tfjs-backend-wasm'),
    // Under Node only the full package registers gradients: see `imports` in package.json.
    import('#gradients'),
  ]);
  if (wasmPaths) setWasmPaths(wasmPaths);
  if (!(await tf.setBackend('wasm'))) throw new Error('WebAssembly could not be started.');
}
