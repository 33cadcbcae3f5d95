// Generates c = a b from a few tile parameters. All work is in blocks of 4 x 4 values, so either
// operand is read with vec4 loads whether or not it is transposed.
import type { Has } from '../../gpu/kernel.ts';
import { repeat, WORKGROUP_BYTES } from '../../gpu/matrix.ts';
import type { Activation } from '../../recipe/architecture.ts';
import { activationWgsl } from '../elementwise/activation.ts';

export interface Tile {
  /** How threads share operands: not at all, through workgroup memory, or `a` within a subgroup. */
  share: 'none' | 'workgroup' | 'subgroup';
  /** Threads in a workgroup, as [rows, columns]. Sharing by subgroup takes one row. */
  threads: [number, number];
  /** Outputs of one thread, as [rows, columns], in multiples of 4. */
  outputs: [number, number];
  /** Values of the summed dimension in one step, a multiple of 4. */
  depth: number;
  /** With fewer workgroups than this, a long sum is split among more. */
  minimumGroups: number;
  /** Shares within a subgroup by broadcast, not by shuffle, which only lavapipe does faster. */
  broadcast?: boolean;
  /** Holds shared operands as f16. Sums stay f32. */
  half?: boolean;
}

export interface MatmulOptions {
  tile: Tile;
  /** Whether `a` is stored [depth, rows], and `b` [columns, depth]. */
  transposeA: boolean;
  transposeB: boolean;
  finish: Finish;
  rowSums: boolean;
}

/** What happens to a finished sum, besides the `bias` and `before` matrices of the launch. */
export interface Finish {
  accumulate?: boolean;
  /** Writes activation(sum), and the sum itself to `before` if that is given. */
  activation?: Activation;
  /** Writes sum * activation'(before), and overwrites `before` with activation(before). */
  activationGradient?: Activation;
}

/** Defines `finish(row, quad, sum)`. The quad after a row's last carries the row sum of `a`. */
export function finishWgsl(
  { accumulate, activation, activationGradient }: Finish,
  has: Has,
): string {
  const used = activation ?? activationGradient;
  const line = (wanted: unknown, text: string) => (wanted ? text : '');
  return `${used ? activationWgsl(used) : ''}
    fn finish(row: u32, quad: u32, sum: vec4f) {
      var value = sum;
      ${line(has('bias'), 'value += peek_bias(0, quad);')}
      ${line(activation && has('before'), 'store_before(row, quad, value);')}
      ${line(activation, 'value = activate(value);')}
      ${line(
        activationGradient,
        `let input = peek_before(row, quad);
        value *= activationSlope(input);
        store_before(row, quad, activate(input));`,
      )}
      ${line(accumulate, 'value += peek_c(row, quad);')}
      store_c(row, quad, value);
    }
    fn finishRowSum(row: u32, sum: f32) {
      ${line(has('rowSums'), 'store_rowSums(row, 0, peek_rowSums(row, 0) + sum);')}
    }`;
}

/** With a split sum, each part goes to its own rows of `parts`, for a second kernel to finish. */
const PARTS_WGSL = `
  var<private> firstPartRow: u32;
  fn finish(row: u32, quad: u32, sum: vec4f) {
    if (row < u.rows && quad < parts_quads - 1u) { store_parts(firstPartRow + row, quad, sum); }
  }
  fn finishRowSum(row: u32, sum: f32) {
    if (row < u.rows) { store_parts(firstPartRow + row, parts_quads - 1u, vec4f(sum)); }
  }`;

interface Operand {
  name: 'a' | 'b';
  /** Zeros past the end of one operand are enough to end the sum, and cost a little to read. */
  access: 'load' | 'peek';
  storedDepthFirst: boolean;
  transposed: boolean;
  /** Blocks that the workgroup covers, and where they start. */
  blocks: number;
  firstBlock: string;
}

/** Defines `block_a(outer, inner)`: block `outer` of the workgroup's at block `inner` of the step. */
function operandWgsl(operand: Operand, tile: Tile): string {
  const { share, depth, threads, outputs, half } = tile;
  const { name, access, storedDepthFirst, blocks, firstBlock } = operand;
  const fetch = (outer: string, inner: string, line: string | number) => {
    const place = [`(${firstBlock} + ${outer})`, `(step + ${inner})`];
    const [row, quad] = storedDepthFirst ? place.toReversed() : place;
    return `${access}_${name}(4u * ${row} + ${line}, ${quad})`;
  };
  // Threads read along a row of slots and may write down a column. One spare slot a row, where
  // there is room for it, keeps both off each other's banks.
  const paddedBytes = 4 * depth * (threads[0] * outputs[0] + threads[1] * outputs[1] + 8);
  const rowSlots = blocks + Number(paddedBytes <= WORKGROUP_BYTES);
  const slot = (line: string | number) =>
    `tile_${name}[(${line} * ${depth / 4}u + inner) * ${rowSlots}u + outer]`;
  const line = (i: number) =>
    share === 'workgroup' ? `vec4f(${slot(i)})` : fetch('outer', 'inner', i);
  const block = `mat4x4f(${repeat(4, line, ', ')})`;
  const blockFunction = `fn block_${name}(group: vec3u, step: u32, outer: u32, inner: u32) -> mat4x4f {
    return ${operand.transposed ? `transpose(${block})` : block};
  }`;
  if (share !== 'workgroup') return blockFunction;

  const [along, across] = storedDepthFirst ? ['outer', 'inner'] : ['inner', 'outer'];
  const quads = storedDepthFirst ? blocks : depth / 4;
  const threadCount = threads[0] * threads[1];
  const heldCount = Math.ceil((blocks * depth) / threadCount);
  const eachOwn = (text: (held: string) => string) =>
    repeat(
      heldCount,
      (index) => `{ let i = min(thread + ${index * threadCount}u, ${blocks * depth - 1}u);
        let ${along} = i % ${quads}u;
        let ${across} = i / ${4 * quads}u;
        let line = i / ${quads}u % 4u;
        ${text(`held_${name}[${index}]`)} }`,
    );
  const narrowed = (value: string) =>
    half ? `vec4h(clamp(${value}, vec4f(-65504), vec4f(65504)))` : value;
  return `var<workgroup> tile_${name}: array<${half ? 'vec4h' : 'vec4f'}, ${rowSlots * depth}>;
    var<private> held_${name}: array<vec4f, ${heldCount}>;
    fn hold_${name}(group: vec3u, step: u32, thread: u32) {
      ${eachOwn((held) => `${held} = ${fetch('outer', 'inner', 'line')};`)}
    }
    fn stage_${name}(thread: u32) { ${eachOwn((held) => `${slot('line')} = ${narrowed(held)};`)} }
    ${blockFunction}`;
}

export function matmulWgsl(options: MatmulOptions, has: Has): string {
  const { tile, transposeA, transposeB, rowSums } = options;
  const [threadRows, threadColumns] = tile.threads;
  const [rowBlocks, columnBlocks] = tile.outputs.map((outputs) => outputs / 4);
  const a: Operand = {
    name: 'a',
    access: 'load',
    storedDepthFirst: transposeA,
    transposed: transposeA,
    blocks: threadRows * rowBlocks,
    firstBlock: `group.y * ${threadRows * rowBlocks}u`,
  };
  const b: Operand = {
    name: 'b',
    access: 'peek',
    storedDepthFirst: !transposeB,
    transposed: transposeB,
    blocks: threadColumns * columnBlocks,
    firstBlock: `group.x * ${threadColumns * columnBlocks}u`,
  };
  const bySubgroup = tile.share === 'subgroup';
  const eachColumn = (text: (j: number) => string) => repeat(columnBlocks, text);
  const blockOfA = (i: number) =>
    bySubgroup
      ? `mat4x4f(${repeat(4, (line) => `${tile.broadcast ? 'subgroupBroadcast' : 'subgroupShuffle'}(own[${line}], ${i}u)`, ', ')})`
      : `block_a(group, step, ${i * threadRows}u + local.y, inner)`;
  const multiply = `
    ${eachColumn((j) => `let b${j} = block_b(group, step, ${j * threadColumns}u + local.x, inner);`)}
    ${bySubgroup ? `let own = block_a(group, step, lane % ${rowBlocks}u, inner);` : ''}
    ${repeat(
      rowBlocks,
      (i) => `let a${i} = ${blockOfA(i)};
        ${eachColumn((j) => `sum${i}_${j} = multiplyAdd(a${i}, b${j}, sum${i}_${j});`)}
        ${rowSums && !bySubgroup ? `if (group.x == 0u) { rowSum${i} += vec4f(1) * a${i}; }` : ''}`,
    )}
    ${rowSums && bySubgroup ? 'rowSum0 += vec4f(1) * own;' : ''}`;
  const products = repeat(tile.depth / 4, (inner) => `{ let inner = ${inner}u; ${multiply} }`);
  const staged = tile.share === 'workgroup';
  const hold = (step: string) => `hold_a(group, ${step}, thread); hold_b(group, ${step}, thread);`;
  // The next step's operands are on their way from memory while this step's are multiplied.
  const step = staged
    ? `stage_a(thread);
      stage_b(thread);
      workgroupBarrier();
      ${hold(`step + ${tile.depth / 4}u`)}
      ${products}
      workgroupBarrier();`
    : products;
  const finishRowSums = (sums: string, block: string) =>
    repeat(
      4,
      (line) => `finishRowSum(4u * (${a.firstBlock} + ${block}) + ${line}u, ${sums}[${line}]);`,
    );
  const rowSumEnding = bySubgroup
    ? `if (group.x == 0u && local.x < ${rowBlocks}u) { ${finishRowSums('rowSum0', `lane % ${rowBlocks}u`)} }`
    : `if (group.x == 0u && local.x == 0u) {
        ${repeat(rowBlocks, (i) => finishRowSums(`rowSum${i}`, `${i * threadRows}u + local.y`))}
      }`;

  return `${has('parts') ? PARTS_WGSL : finishWgsl(options.finish, has)}
    ${operandWgsl(a, tile)}
    ${operandWgsl(b, tile)}
    fn rowTimes(a: vec4f, b: mat4x4f, sum: vec4f) -> vec4f {
      return fma(a.wwww, b[3], fma(a.zzzz, b[2], fma(a.yyyy, b[1], fma(a.xxxx, b[0], sum))));
    }
    fn multiplyAdd(a: mat4x4f, b: mat4x4f, sum: mat4x4f) -> mat4x4f {
      return mat4x4f(${repeat(4, (line) => `rowTimes(a[${line}], b, sum[${line}])`, ', ')});
    }
    @compute @workgroup_size(${threadColumns}, ${threadRows})
    fn main(
      @builtin(workgroup_id) group: vec3u,
      @builtin(local_invocation_id) local: vec3u,
      @builtin(local_invocation_index) thread: u32,
      ${bySubgroup ? '@builtin(subgroup_invocation_id) lane: u32,' : ''}
    ) {
      ${has('parts') ? 'firstPartRow = group.z * u.rows;' : ''}
      ${repeat(rowBlocks, (i) => `var rowSum${i} = vec4f(); ${eachColumn((j) => `var sum${i}_${j} = mat4x4f();`)}`)}
      let end = min((group.z + 1u) * u.partBlocks, u.depthBlocks);
      ${staged ? hold('group.z * u.partBlocks') : ''}
      for (var step = group.z * u.partBlocks; step < end; step += ${tile.depth / 4}u) { ${step} }

      // A loop, because compilers take far longer over one copy of the ending for each quad.
      var sums = array(${repeat(rowBlocks, (i) => repeat(columnBlocks, (j) => repeat(4, (line) => `sum${i}_${j}[${line}]`, ', '), ', '), ', ')});
      for (var at = 0u; at < ${4 * rowBlocks * columnBlocks}u; at++) {
        let rowBlock = ${a.firstBlock} + at / ${4 * columnBlocks}u * ${threadRows}u + local.y;
        let quad = ${b.firstBlock} + at / 4u % ${columnBlocks}u * ${threadColumns}u + local.x;
        finish(4u * rowBlock + at % 4u, quad, sums[at]);
      }
      ${rowSums ? rowSumEnding : ''}
    }`;
}
