// A trained model in the formats that it is deployed in.
import { families } from '../model-files/families.ts';
import { trainedHead, type Model } from '../model-files/model.ts';
import { writeOnnx } from '../model-files/onnx/encoder.ts';
import { openModel } from '../model-files/open.ts';
import { describeModel, writeModel } from '../model-files/write.ts';
import type { Head } from '../recipe/architecture.ts';
import type { ModelFolder } from '../recipe/events.ts';
import type { ExportFormat } from '../recipe/model-export.ts';
import { refuse } from '../recipe/problem.ts';

/** What says how a model was trained, and goes with it into every format. */
const RECORDS = ['README.md', 'metrics.json', 'recipe.json'];

/** Laid out for transformers.js, whose name for int8 is `q8`. */
async function onnxFolder(model: Model, head: Head): Promise<ModelFolder> {
  // It has no ERNIE. The config only picks a wrapper: the graph holds the whole model.
  const family = model.family.type === 'ernie' ? families.bert : model.family;
  return describeModel({ ...model, family }, head)
    .set('onnx/model.onnx', await writeOnnx(model, head, 'f32'))
    .set('onnx/model_quantized.onnx', await writeOnnx(model, head, 'int8'));
}

export async function exportModel(folder: ModelFolder, format: ExportFormat): Promise<ModelFolder> {
  const model = await openModel(folder);
  const head = trainedHead(model) ?? refuse({ code: 'export-without-head' });
  const files = await (format === 'onnx'
    ? onnxFolder(model, head)
    : writeModel(model, head, model.weights, format));
  return new Map([...files, ...[...folder].filter(([name]) => RECORDS.includes(name))]);
}
