// Turns a WGSL body and its named arguments into a compiled, cached pipeline, and launches it.
import type { Gpu } from './device.ts';
import { matrixWgsl, type Matrix } from './matrix.ts';
import { PathCache } from './path-cache.ts';

type Matrices = Record<string, Matrix | undefined>;

/** Kernels see matrices by name (see `matrixWgsl`), and numbers and row counts as fields of `u`. */
export interface Launch {
  reads: Matrices;
  writes: Matrices;
  integers?: Record<string, number>;
  floats?: Record<string, number>;
  grid: number[];
}

/** Whether a launch has the named matrix, so that a kernel can leave out the code for it. */
export type Has = (name: string) => boolean;
export type Kernel<Options> = (gpu: Gpu, options: Options, launch: Launch) => void;
type Program = Parameters<Gpu['dispatch']>[0];

function compile(
  gpu: Gpu,
  label: string,
  body: string,
  launch: Launch,
  bound: [string, Matrix][],
): Program {
  const fields = [
    ...bound.map(([name]) => `${name}_rows: u32`),
    ...Object.keys(launch.integers ?? {}).map((name) => `${name}: u32`),
    ...Object.keys(launch.floats ?? {}).map((name) => `${name}: f32`),
  ];
  const code = `
    ${body.includes('subgroup') ? 'enable subgroups;' : ''}
    ${body.includes('vec4h') ? 'enable f16;' : ''}
    struct Uniforms { ${fields.join(', ')} }
    @group(0) @binding(0) var<uniform> u: Uniforms;
    ${bound.map(([name, matrix], i) => matrixWgsl(name, matrix, i + 1, !!launch.writes[name])).join('\n')}
    ${body}`;
  const types: GPUBufferBindingType[] = [
    'uniform',
    ...bound.map(([name]) => (launch.writes[name] ? 'storage' : 'read-only-storage')),
  ];
  const { device } = gpu;
  const layout = device.createBindGroupLayout({
    entries: types.map((type, binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type },
    })),
  });
  const pipeline = device.createComputePipeline({
    label,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ label, code }) },
  });
  return { pipeline, layout };
}

/** Options and matrix widths are compiled in. Row counts are not, so batches never recompile. */
export function defineKernel<Options = undefined>(
  label: string,
  wgsl: (options: Options, has: Has) => string,
): Kernel<Options> {
  const compiled = new WeakMap<Gpu, PathCache<Program>>();
  return (gpu, options, launch) => {
    if (!compiled.has(gpu)) compiled.set(gpu, new PathCache());
    let place = compiled.get(gpu)!.along(options);
    const names: string[] = [];
    const matrices: Matrix[] = [];
    const integers: number[] = [];
    for (const group of [launch.reads, launch.writes]) {
      for (const name in group) {
        const matrix = group[name];
        if (!matrix) continue;
        names.push(name);
        matrices.push(matrix);
        integers.push(matrix.rows);
        place = place.at(name).at(matrix.columns).at(matrix.stride);
      }
    }
    place.value ??= compile(
      gpu,
      label,
      wgsl(options, (name) => names.includes(name)),
      launch,
      names.map((name, index) => [name, matrices[index]]),
    );
    integers.push(...Object.values(launch.integers ?? {}));
    const floats = Object.values(launch.floats ?? {});
    gpu.dispatch(place.value, { integers, floats, matrices }, launch.grid);
  };
}
