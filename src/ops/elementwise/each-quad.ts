import { quadCount } from '../../gpu/matrix.ts';

const THREADS = 256;

/** An entry point that runs `body` once for each `row` and `quad`. */
export const eachQuadWgsl = (rows: string, quads: string, body: string): string => `
  @compute @workgroup_size(${THREADS})
  fn main(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x / ${quads};
    let quad = id.x % ${quads};
    if (row >= ${rows}) { return; }
    ${body}
  }`;

export const eachQuadGrid = ({ rows, columns }: { rows: number; columns: number }): number[] => [
  Math.ceil((rows * quadCount(columns)) / THREADS),
];
