// Builds an ONNX file. Field numbers are those of onnx.proto.

export const ElementType = { float: 1, uint8: 2, int64: 7 } as const;
const AttributeType = { float: 1, int: 2, ints: 7 } as const;
const IR_VERSION = 8;
/** The first with LayerNormalization. */
const OPSET = 17;

/** Weights are Blobs, so they are never gathered on the heap. For the rest, a Blob is too slow. */
type Message = (Blob | ArrayBufferView<ArrayBuffer>)[];
/** A number is an integer; anything else is written with its length. */
type Field = [tag: number, value: number | string | Message | { float: number }];
type Attributes = Record<string, number | number[] | { float: number }>;
type Values = Float32Array | Uint8Array | BigInt64Array;

/** The name of a tensor in the graph. */
export type Value = string;

export interface Port {
  name: Value;
  type: number;
  shape: (number | string)[];
}

function varint(value: number): Uint8Array<ArrayBuffer> {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Uint8Array.of(...bytes, Number(rest));
}

const sizeOf = (parts: Message): number =>
  parts.reduce((sum, part) => sum + (part instanceof Blob ? part.size : part.byteLength), 0);

const message = (...fields: Field[]): Message =>
  fields.flatMap(([tag, value]) => {
    if (typeof value === 'number') return [varint(tag << 3), varint(value)];
    if (typeof value === 'object' && 'float' in value) {
      return [varint((tag << 3) | 5), Float32Array.of(value.float)];
    }
    const parts = typeof value === 'string' ? [new TextEncoder().encode(value)] : value;
    return [varint((tag << 3) | 2), varint(sizeOf(parts)), ...parts];
  });

const repeated = (tag: number, values: Field[1][]): Field[] => values.map((value) => [tag, value]);

function attribute([name, value]: [string, Attributes[string]]): Message {
  if (Array.isArray(value))
    return message([1, name], [20, AttributeType.ints], ...repeated(8, value));
  if (typeof value === 'number') return message([1, name], [20, AttributeType.int], [3, value]);
  return message([1, name], [20, AttributeType.float], [2, value]);
}

function port({ name, type, shape }: Port): Message {
  const dimensions = shape.map((size) => message([typeof size === 'number' ? 1 : 2, size]));
  return message(
    [1, name],
    [2, message([1, message([1, type], [2, message(...repeated(1, dimensions))])])],
  );
}

export class Graph {
  private readonly nodes: Message[] = [];
  private readonly constants: Message[] = [];

  constant(values: Values, shape: number[], name = `constant${this.constants.length}`): Value {
    const type =
      values instanceof Float32Array ? 'float' : values instanceof Uint8Array ? 'uint8' : 'int64';
    const data = [new Blob([values as BlobPart])];
    this.constants.push(
      message(...repeated(1, shape), [2, ElementType[type]], [8, name], [9, data]),
    );
    return name;
  }

  scalar(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt), [values.length]);
  }

  /** An operator with several outputs. */
  outputs(count: number, operator: string, inputs: Value[], attributes: Attributes = {}): Value[] {
    const names = Array.from(
      { length: count },
      (_, index) => `${operator}${this.nodes.length}.${index}`,
    );
    this.add(operator, inputs, names, attributes);
    return names;
  }

  apply(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.outputs(1, operator, inputs, attributes)[0];
  }

  private add(operator: string, inputs: Value[], outputs: Value[], attributes: Attributes): void {
    const settings = repeated(5, Object.entries(attributes).map(attribute));
    this.nodes.push(
      message(...repeated(1, inputs), ...repeated(2, outputs), [4, operator], ...settings),
    );
  }

  /** The file, with `result` as its one output. */
  finish(inputs: Port[], result: Value, output: Port): Blob {
    this.add('Identity', [result], [output.name], {});
    const graph = message(
      ...repeated(1, this.nodes),
      [2, 'encoder'],
      ...repeated(5, this.constants),
      ...repeated(11, inputs.map(port)),
      [12, port(output)],
    );
    return new Blob(
      message([1, IR_VERSION], [2, 'Tagsmith'], [7, graph], [8, message([2, OPSET])]),
    );
  }
}
