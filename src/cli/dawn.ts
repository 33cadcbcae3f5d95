import { findDriver } from './vulkan.ts';

// Dawn shuts down, under running work, if the object that `create` returned is collected.
let opened: Promise<GPU | undefined> | undefined;

async function openDawn(): Promise<GPU | undefined> {
  if (process.platform === 'linux') {
    const driver = await findDriver();
    if (!driver) return undefined;
    Object.assign(process.env, driver.env);
  }
  // The add-on does not load on every system, for instance with an old C library.
  const dawn = await import('webgpu').catch(() => undefined);
  if (!dawn) return undefined;
  Object.assign(globalThis, dawn.globals);
  return dawn.create([]);
}

/** WebGPU under Node: the machine's GPU, else a software one, else nothing. */
export const nodeGpu = (): Promise<GPU | undefined> => (opened ??= openDawn());
