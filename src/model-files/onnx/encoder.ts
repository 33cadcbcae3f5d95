import { modelShapes, type Head } from '../../recipe/architecture.ts';
import { refuse } from '../../recipe/problem.ts';
import type { Model } from '../model.ts';
import { ElementType, Graph, type Value } from './graph.ts';
import { Layers, type OnnxPrecision } from './layers.ts';

/** The limit of protocol buffers. */
const LARGEST_FILE = 2 ** 31 - 1;
const TOKEN_SHAPE = ['batch_size', 'sequence_length'];

/** From `input_ids` and `attention_mask`, padded on the right, to `logits`. */
export async function writeOnnx(
  { architecture, weights }: Model,
  head: Head,
  precision: OnnxPrecision,
): Promise<Blob> {
  const { firstPosition, hiddenSize, heads, normEpsilon } = architecture;
  if (architecture.generator) refuse({ code: 'onnx-discriminator' });
  const shapes = modelShapes(architecture, head);
  const graph = new Graph();
  const layers = new Layers(graph, weights, shapes, precision);
  const add = (a: Value, b: Value): Value => graph.apply('Add', [a, b]);
  const rows = async (table: string, first: number, count: Value): Promise<Value> => {
    const start = graph.integers(first);
    return graph.apply('Slice', [await layers.parameter(table), start, add(start, count)]);
  };

  const length = graph.apply('Shape', ['input_ids'], { start: 1 });
  let x = await layers.lookUp('input_ids', 'embeddings.word');
  x = add(x, await rows('embeddings.position', firstPosition, length));
  for (const table of ['embeddings.type', 'embeddings.task']) {
    if (table in shapes) x = add(x, await rows(table, 0, graph.integers(1)));
  }
  x = await layers.norm(x, 'embeddings.norm', normEpsilon);
  if ('embeddings.project.bias' in shapes) x = await layers.linear(x, 'embeddings.project');

  const paddingBias = layers.paddingBias('attention_mask');
  for (let layer = 0; layer < architecture.layers; layer++) {
    const name = (part: string): string => `layers.${layer}.${part}`;
    const context = layers.attention(
      await layers.linear(x, name('qkv')),
      paddingBias,
      heads,
      hiddenSize,
    );
    x = add(await layers.linear(context, name('attentionOutput')), x);
    x = await layers.norm(x, name('attentionNorm'), normEpsilon);
    const inner = layers.activate(await layers.linear(x, name('expand')), architecture.activation);
    x = add(await layers.linear(inner, name('contract')), x);
    x = await layers.norm(x, name('outputNorm'), normEpsilon);
  }

  if (head.objective === 'ner') x = await layers.linear(x, 'ner');
  else {
    x = layers.activate(await layers.linear(x, 'mlm.transform'), architecture.mlmActivation);
    x = await layers.norm(x, 'mlm.norm', architecture.mlmNormEpsilon);
    x = await layers.linear(x, 'mlm', 'embeddings.word');
  }

  const inputs = ['input_ids', 'attention_mask'].map((name) => ({
    name,
    type: ElementType.int64,
    shape: TOKEN_SHAPE,
  }));
  const shape = [...TOKEN_SHAPE, ...shapes[`${head.objective}.bias`]];
  const file = graph.finish(inputs, x, { name: 'logits', type: ElementType.float, shape });
  return file.size > LARGEST_FILE ? refuse({ code: 'onnx-too-large' }) : file;
}
