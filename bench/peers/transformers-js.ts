// transformers.js on WebGPU. It cannot train and needs an ONNX file, so it runs the published
// MiniLM encoder, which lacks only the NER head. `chromium.ts` serves the library and the model.
import type { OpenContestant } from '../contestant.ts';
import { pad } from './padded.ts';

export const ONNX_MODEL = 'Xenova/all-MiniLM-L6-v2';
const LIBRARY = '/node_modules/@huggingface/transformers/dist/transformers.min.js';
const RUNTIME = '/node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify';

export const open: OpenContestant = async () => {
  const { AutoModel, Tensor, env } = await import(/* @vite-ignore */ LIBRARY);
  Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false });
  env.backends.onnx.wasm.wasmPaths = { mjs: `${RUNTIME}.mjs`, wasm: `${RUNTIME}.wasm` };
  const model = await AutoModel.from_pretrained(ONNX_MODEL, { device: 'webgpu', dtype: 'fp32' });
  return {
    step: () => Promise.reject(new Error('transformers.js does not train.')),
    predict(batch) {
      const { rows, length, ids, keyBias } = pad(batch);
      const tensor = (values: Iterable<number>): unknown =>
        new Tensor('int64', BigInt64Array.from(values, BigInt), [rows, length]);
      const mask = keyBias.map((bias) => Number(bias === 0));
      return model({ input_ids: tensor(ids), attention_mask: tensor(mask) });
    },
  };
};
