import { findDriver } from './vulkan.ts';

// Dawn shuts down, under running work, if the object that `create` returned is collected.
let opened: Promise<GPU | undefined> | undefined;

const BUSY_WAIT_MS = 2;

/**
 * Dawn waits for the GPU by passing a nameless native function to `setImmediate` over and over,
 * which takes a whole core from a software GPU. Long waits get a timer instead.
 */
function calmPolling(): void {
  let insidePoll = false;
  let waitStart = 0;
  globalThis.setImmediate = new Proxy(setImmediate, {
    apply(immediate, _, [callback, ...rest]) {
      if (callback.name || !String(callback).includes('[native code]')) {
        return immediate(callback, ...rest);
      }
      if (!insidePoll) waitStart = performance.now();
      const poll = (): void => {
        insidePoll = true;
        callback();
        insidePoll = false;
      };
      return performance.now() - waitStart < BUSY_WAIT_MS ? immediate(poll) : setTimeout(poll, 1);
    },
  });
}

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
  calmPolling();
  return dawn.create([]);
}

/** WebGPU under Node: the machine's GPU, else a software one, else nothing. */
export const nodeGpu = (): Promise<GPU | undefined> => (opened ??= openDawn());
