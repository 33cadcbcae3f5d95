import * as v from 'valibot';
import type { ModelFolder } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import { reading, readJson } from './file-reading.ts';
import { indexPytorch } from './pytorch.ts';
import { indexSafetensors } from './safetensors.ts';
import type { StoredTensor } from './stored-tensor.ts';

/** In Transformers' order of preference. */
export const WEIGHT_FILES = [
  'model.safetensors',
  'model.safetensors.index.json',
  'pytorch_model.bin',
  'pytorch_model.bin.index.json',
];

const shardIndexSchema = v.object({
  weight_map: v.record(v.string(), v.pipe(v.string(), v.regex(/^\w[\w.-]*$/))),
});

/** The files that hold the tensors: the shards of an index, or else the file itself. */
export async function shardsOf(folder: ModelFolder, file: string): Promise<string[]> {
  const index = file.endsWith('.json') && (await readJson(folder, file, shardIndexSchema));
  return index ? [...new Set(Object.values(index.weight_map))] : [file];
}

/** Every tensor in a folder by name, with TensorFlow's old names for a norm's weights updated. */
export async function indexWeights(folder: ModelFolder): Promise<Map<string, StoredTensor>> {
  const file = WEIGHT_FILES.find((name) => folder.has(name)) ?? refuse({ code: 'weights-missing' });
  const index = file.includes('safetensors') ? indexSafetensors : indexPytorch;
  const tensors = new Map<string, StoredTensor>();
  for (const shard of await shardsOf(folder, file)) {
    const blob = folder.get(shard) ?? refuse({ code: 'shard-missing', file, shard });
    for (const tensor of await reading(shard, blob, () => index(shard, blob))) {
      tensors.set(tensor.name.replace(/\.gamma$/, '.weight').replace(/\.beta$/, '.bias'), tensor);
    }
  }
  return tensors;
}
