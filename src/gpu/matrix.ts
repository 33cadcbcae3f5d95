/** A row-major view of 32-bit values in a GPU buffer. Kernels go through it in quads of columns. */
export interface Matrix {
  buffer: GPUBuffer;
  /** In bytes, a multiple of `BINDING_ALIGNMENT`. */
  offset: number;
  rows: number;
  columns: number;
  /** Values from one row to the next. */
  stride: number;
  /** Its rows change with the batch, so it is bound to the end of its buffer whatever they are. */
  rowsVary?: boolean;
  /** A table of indices, which kernels read as a plain array. */
  integers?: boolean;
}

/** WebGPU's default limits, which every adapter meets. Tagsmith asks for no more. */
export const BINDING_BYTES = 128 * 2 ** 20;
export const BINDING_ALIGNMENT = 256;
export const WORKGROUP_BYTES = 16_384;
/** A view may start at any multiple of this many values. */
export const ALIGNED_VALUES = BINDING_ALIGNMENT / 4;

export const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;
export const quadCount = (columns: number): number => Math.ceil(columns / 4);

export function matrixBytes({ rows, columns, stride }: Matrix): number {
  return 4 * ((rows - 1) * stride + (stride % 4 === 0 ? roundUp(columns, 4) : columns));
}

export function sliceRows(matrix: Matrix, first: number, rows: number): Matrix {
  return { ...matrix, offset: matrix.offset + 4 * first * matrix.stride, rows };
}

export function sliceColumns(matrix: Matrix, first: number, columns: number): Matrix {
  return { ...matrix, offset: matrix.offset + 4 * first, columns };
}

/** The same contiguous values in rows of another width. */
export function reshape(matrix: Matrix, columns: number): Matrix {
  return { ...matrix, rows: (matrix.rows * matrix.columns) / columns, columns, stride: columns };
}

export const repeat = (count: number, text: (index: number) => string, separator = '\n'): string =>
  Array.from({ length: count }, (_, index) => text(index)).join(separator);

/**
 * Declares a matrix to a kernel, with three functions of (row, quad): `peek_` gives the nearest
 * values inside the matrix, `load_` gives zeros outside it, and `store_` writes inside it only.
 */
export function matrixWgsl(
  name: string,
  matrix: Matrix,
  binding: number,
  writable: boolean,
): string {
  const { columns, stride } = matrix;
  const vectors = stride % 4 === 0;
  const element = matrix.integers ? 'u32' : vectors ? 'vec4f' : 'f32';
  const declaration = `@group(0) @binding(${binding})
    var<storage, ${writable ? 'read_write' : 'read'}> ${name}: array<${element}>;`;
  if (matrix.integers) return declaration;

  const peek = vectors
    ? `${name}[start + min(quad, ${name}_quads - 1u)]`
    : `vec4f(${repeat(4, (i) => `${name}[start + min(4u * quad + ${i}u, ${columns - 1}u)]`, ', ')})`;
  const store = vectors
    ? `${name}[row * ${stride / 4}u + quad] = within_${name}(quad, value);`
    : repeat(
        4,
        (i) => `if (4u * quad + ${i}u < ${columns}u) {
          ${name}[row * ${stride}u + 4u * quad + ${i}u] = value[${i}];
        }`,
      );
  const storeFunction = `fn store_${name}(row: u32, quad: u32, value: vec4f) {
    if (row < u.${name}_rows && quad < ${name}_quads) { ${store} }
  }`;
  return `${declaration}
    const ${name}_columns = ${columns}u;
    const ${name}_quads = ${quadCount(columns)}u;
    // Zeroes what a row's last quad holds past the last column.
    fn within_${name}(quad: u32, value: vec4f) -> vec4f {
      return ${columns % 4 ? `select(vec4f(), value, 4u * quad + vec4u(0, 1, 2, 3) < vec4u(${columns}))` : 'value'};
    }
    fn peek_${name}(row: u32, quad: u32) -> vec4f {
      let start = min(row, u.${name}_rows - 1u) * ${vectors ? stride / 4 : stride}u;
      return ${peek};
    }
    fn load_${name}(row: u32, quad: u32) -> vec4f {
      let inside = (row < u.${name}_rows) & (quad < ${name}_quads);
      return select(vec4f(), within_${name}(quad, peek_${name}(row, quad)), inside);
    }
    ${writable ? storeFunction : ''}`;
}
