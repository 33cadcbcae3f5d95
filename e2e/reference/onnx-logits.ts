// For each ONNX export, prints a JSON line: what transformers.js makes of some texts, as one
// padded batch.   npx tsx onnx-logits.ts TEXTS.json EXPORT_DIR...
import { readFileSync } from 'node:fs';
import {
  AutoConfig,
  AutoModelForMaskedLM,
  AutoModelForTokenClassification,
  AutoTokenizer,
  env,
} from '@huggingface/transformers';

env.allowRemoteModels = false;
// The installed runtime, in place of a CDN's.
env.backends.onnx.wasm!.wasmPaths = undefined;
const [textsFile, ...folders] = process.argv.slice(2);
const texts: string[] = JSON.parse(readFileSync(textsFile, 'utf8'));

for (const folder of folders) {
  const inputs = (await AutoTokenizer.from_pretrained(folder))(texts, {
    padding: true,
    truncation: true,
  });
  const tagger = 'id2label' in (await AutoConfig.from_pretrained(folder));
  const Model = tagger ? AutoModelForTokenClassification : AutoModelForMaskedLM;
  const result: Record<string, unknown> = {
    input_ids: inputs.input_ids.tolist(),
    attention_mask: inputs.attention_mask.tolist(),
  };
  for (const dtype of ['fp32', 'q8'] as const) {
    const model = await Model.from_pretrained(folder, { dtype });
    result[dtype] = (await model(inputs)).logits.tolist();
    await model.dispose();
  }
  console.log(
    JSON.stringify(result, (_, value) => (typeof value === 'bigint' ? Number(value) : value)),
  );
}
