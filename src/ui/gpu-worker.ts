import type { GpuApi } from '../../workers/gpu.ts';
import { connectWorker } from './worker-client.ts';

export const callGpu = connectWorker<GpuApi>(
  () => new Worker(new URL('../../workers/gpu.ts', import.meta.url), { type: 'module' }),
);
