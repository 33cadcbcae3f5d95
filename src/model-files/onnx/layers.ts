// The encoder's building blocks as ONNX operators, in f32 or with 8-bit matrices.
import type { Activation, ParameterShapes, Weights } from '../../recipe/architecture.ts';
import { ElementType, type Graph, type Value } from './graph.ts';

export type OnnxPrecision = 'f32' | 'int8';

/** Weights are unsigned: with signed ones, x86 processors without VNNI overflow. */
const ZERO_POINT = 128;
const MASKED = -1e30;

/** Symmetric, with a scale for each row. */
function quantize(values: Float32Array, rows: number): { bytes: Uint8Array; scales: Float32Array } {
  const width = values.length / rows;
  const bytes = new Uint8Array(values.length);
  const scales = new Float32Array(rows).map((_, row) => {
    const [start, end] = [row * width, (row + 1) * width];
    let largest = 0;
    for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(values[at]));
    const scale = largest / (ZERO_POINT - 1) || 1;
    for (let at = start; at < end; at++) bytes[at] = values[at] / scale + ZERO_POINT + 0.5;
    return scale;
  });
  return { bytes, scales };
}

interface Matrix {
  values: Value;
  /** Of 8-bit values. */
  scales?: Value;
}

export class Layers {
  private readonly matrices = new Map<string, Matrix>();

  constructor(
    private readonly graph: Graph,
    private readonly weights: Weights,
    private readonly shapes: ParameterShapes,
    private readonly precision: OnnxPrecision,
  ) {}

  async parameter(name: string): Promise<Value> {
    return this.graph.constant(await this.weights.read(name), this.shapes[name], name);
  }

  /** Stored once, however often it is used: the MLM decoder is the word embeddings. */
  private async matrix(name: string): Promise<Matrix> {
    let matrix = this.matrices.get(name);
    if (matrix) return matrix;
    if (this.precision === 'f32') matrix = { values: await this.parameter(name) };
    else {
      const shape = this.shapes[name];
      const { bytes, scales } = quantize(await this.weights.read(name), shape[0]);
      const { graph } = this;
      matrix = {
        values: graph.constant(bytes, shape, name),
        scales: graph.constant(scales, [shape[0]]),
      };
    }
    this.matrices.set(name, matrix);
    return matrix;
  }

  private toFloat(x: Value): Value {
    return this.graph.apply('Cast', [x], { to: ElementType.float });
  }

  async lookUp(ids: Value, table: string): Promise<Value> {
    const { graph } = this;
    const { values, scales } = await this.matrix(table);
    const rows = graph.apply('Gather', [values, ids]);
    if (!scales) return rows;
    const centred = graph.apply('Sub', [this.toFloat(rows), graph.scalar(ZERO_POINT)]);
    const scale = graph.apply('Unsqueeze', [
      graph.apply('Gather', [scales, ids]),
      graph.integers(-1),
    ]);
    return graph.apply('Mul', [centred, scale]);
  }

  async linear(x: Value, name: string, weight = `${name}.weight`): Promise<Value> {
    const { graph } = this;
    const { values, scales } = await this.matrix(weight);
    // A runtime does this once, as it loads the model.
    const transposed = graph.apply('Transpose', [values]);
    const bias = await this.parameter(`${name}.bias`);
    if (!scales) return graph.apply('Add', [graph.apply('MatMul', [x, transposed]), bias]);
    const [bytes, scale, zero] = graph.outputs(3, 'DynamicQuantizeLinear', [x]);
    const weightZero = graph.constant(Uint8Array.of(ZERO_POINT), []);
    const sums = graph.apply('MatMulInteger', [bytes, transposed, zero, weightZero]);
    const product = graph.apply('Mul', [this.toFloat(sums), graph.apply('Mul', [scale, scales])]);
    return graph.apply('Add', [product, bias]);
  }

  async norm(x: Value, name: string, epsilon: number): Promise<Value> {
    const inputs = [
      x,
      await this.parameter(`${name}.weight`),
      await this.parameter(`${name}.bias`),
    ];
    return this.graph.apply('LayerNormalization', inputs, { epsilon: { float: epsilon } });
  }

  activate(x: Value, activation: Activation): Value {
    const { graph } = this;
    if (activation === 'relu') return graph.apply('Relu', [x]);
    const by = (operator: string, value: Value, number: number): Value =>
      graph.apply(operator, [value, graph.scalar(number)]);
    const cubic = (): Value => graph.apply('Add', [x, by('Mul', by('Pow', x, 3), 0.044715)]);
    const gate =
      activation === 'gelu'
        ? graph.apply('Erf', [by('Div', x, Math.SQRT2)])
        : graph.apply('Tanh', [by('Mul', cubic(), Math.sqrt(2 / Math.PI))]);
    return by('Mul', graph.apply('Mul', [x, by('Add', gate, 1)]), 0.5);
  }

  /** [batch, 1, 1, keys], to be added to attention's scores. */
  paddingBias(mask: Value): Value {
    const { graph } = this;
    const isPadding = graph.apply('Sub', [graph.scalar(1), this.toFloat(mask)]);
    const bias = graph.apply('Mul', [isPadding, graph.scalar(MASKED)]);
    return graph.apply('Unsqueeze', [bias, graph.integers(1, 2)]);
  }

  attention(qkv: Value, paddingBias: Value, heads: number, width: number): Value {
    const { graph } = this;
    const [query, key, value] = graph.outputs(3, 'Split', [qkv], { axis: -1 });
    const byHead = (x: Value, perm: number[]): Value =>
      graph.apply('Transpose', [graph.apply('Reshape', [x, graph.integers(0, 0, heads, -1)])], {
        perm,
      });
    const products = graph.apply('MatMul', [
      byHead(query, [0, 2, 1, 3]),
      byHead(key, [0, 2, 3, 1]),
    ]);
    const scores = graph.apply('Div', [products, graph.scalar(Math.sqrt(width / heads))]);
    const shares = graph.apply('Softmax', [graph.apply('Add', [scores, paddingBias])]);
    const context = graph.apply('MatMul', [shares, byHead(value, [0, 2, 1, 3])]);
    const byToken = graph.apply('Transpose', [context], { perm: [0, 2, 1, 3] });
    return graph.apply('Reshape', [byToken, graph.integers(0, 0, width)]);
  }
}
