// A process that does one job, so that no contestant inherits another's memory or warm caches.
import { once } from 'node:events';
import { nodeGpu } from '../src/cli/dawn.ts';
import { measure, type Job } from './measure.ts';

const [job] = (await once(process, 'message')) as [Job | 'matmul'];
const gpu = await nodeGpu();
if (!gpu) throw new Error('There is no WebGPU adapter.');
// The peers look for WebGPU where a browser keeps it.
Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: 'Node' } });
const result = await (job === 'matmul'
  ? (await import('./tagsmith.ts')).matmulFlops(gpu)
  : measure(job, job.where === 'wasm' ? undefined : gpu));
process.send!(result, () => process.exit());
