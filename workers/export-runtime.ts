// Runs an ONNX export that is in memory through transformers.js, without any request to a hub.
import { AutoModelForTokenClassification, env, Tensor } from '@huggingface/transformers';
import wasm from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import type { ModelFolder } from '../src/recipe/events.ts';
import type { WindowRunner } from '../src/workflows/export-scores.ts';

const folders = new Map<string, ModelFolder>();

Object.assign(env, {
  allowLocalModels: true,
  allowRemoteModels: false,
  useWasmCache: false,
  useCustomCache: true,
  customCache: {
    async match(path: string): Promise<Response | undefined> {
      const [name, ...file] = path.slice(env.localModelPath.length).split('/');
      const blob = folders.get(name)?.get(file.join('/'));
      return blob && new Response(blob);
    },
    async put(): Promise<void> {},
  },
});
// It would otherwise come from a CDN.
env.backends.onnx.wasm!.wasmPaths = { wasm };

export async function withOnnx<Result>(
  folder: ModelFolder,
  dtype: 'fp32' | 'q8',
  work: (run: WindowRunner) => Promise<Result>,
): Promise<Result> {
  const name = crypto.randomUUID();
  folders.set(name, folder);
  const model = await AutoModelForTokenClassification.from_pretrained(name, { dtype }).finally(() =>
    folders.delete(name),
  );
  const row = (values: Int32Array): Tensor =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  try {
    return await work(async (ids) => {
      const { logits } = await model({
        input_ids: row(ids),
        attention_mask: row(ids.map(() => 1)),
      });
      return logits.data;
    });
  } finally {
    await model.dispose();
  }
}
