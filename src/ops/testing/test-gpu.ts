import { nodeGpu } from '../../cli/dawn.ts';
import { openGpu, type Gpu } from '../../gpu/device.ts';

export async function testGpu(): Promise<Gpu> {
  const gpu = await openGpu(await nodeGpu());
  if (!gpu) throw new Error('No WebGPU adapter.');
  return gpu;
}
