// Turns a WGSL body and its named arguments into a compiled, cached pipeline, and launches it.
import type { Gpu } from './device.ts';
import { matrixWgsl, type Matrix } from './matrix.ts';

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
      buffer: { type, hasDynamicOffset: type === 'uniform' },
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
  name: string,
  wgsl: (options: Options, has: Has) => string,
): Kernel<Options> {
  const compiled = new WeakMap<Gpu, Map<string, Program>>();
  return (gpu, options, launch) => {
    const bound = [...Object.entries(launch.reads), ...Object.entries(launch.writes)].filter(
      (entry): entry is [string, Matrix] => entry[1] !== undefined,
    );
    let key = JSON.stringify(options ?? '');
    for (const [name, { columns, stride }] of bound) key += ` ${name} ${columns} ${stride}`;

    if (!compiled.has(gpu)) compiled.set(gpu, new Map());
    const programs = compiled.get(gpu)!;
    if (!programs.has(key)) {
      const body = wgsl(options, (wanted) => bound.some(([name]) => name === wanted));
      programs.set(key, compile(gpu, name, body, launch, bound));
    }
    const matrices = bound.map(([, matrix]) => matrix);
    const integers = [...matrices.map(({ rows }) => rows), ...Object.values(launch.integers ?? {})];
    const floats = Object.values(launch.floats ?? {});
    gpu.dispatch(programs.get(key)!, { integers, floats, matrices }, launch.grid);
  };
}
