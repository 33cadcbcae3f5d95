// For each model, prints a JSON line: what Tagsmith's engine computes for the first documents of a
// corpus that fit one window. Tensors are base 64.
//   npx tsx tagsmith-outputs.ts DATA COUNT MODEL_DIR...
import { readCorpusPaths } from '../../src/cli/corpus-files.ts';
import { startEngine } from '../../src/cli/engine.ts';
import { readModelFolder } from '../../src/cli/model-source.ts';
import { toEntities } from '../../src/corpus/entities.ts';
import { encode, logitsOf } from '../../src/encoder/encoder.ts';
import { decode } from '../../src/evaluate/decoding.ts';
import { tagTexts } from '../../src/evaluate/entities.ts';
import { toWindows } from '../../src/evaluate/examples.ts';
import { NO_LABEL, pack } from '../../src/ops/batch.ts';
import { loadModel } from '../../src/workflows/predictor.ts';

const [data, count, ...folders] = process.argv.slice(2);
const documents = await readCorpusPaths([data], { textOnly: true });
const engine = await startEngine();
const base64 = (values: Float32Array): string =>
  Buffer.from(values.slice().buffer).toString('base64');

for (const folder of folders) {
  const model = await loadModel(engine, await readModelFolder(folder));
  const { network, architecture, tags } = model;
  const outputs: object[] = [];
  for (const { text } of documents) {
    const { ids } = model.tokenizer.encode(text);
    // A whole vocabulary of logits is large, so MLM gives them for the first token alone.
    const labels = ids.map((_, token) => (tags || token === 0 ? 0 : NO_LABEL));
    const windows = toWindows(model, ids, labels);
    if (windows.length !== 1) continue;
    const batch = pack(windows);
    // Every token's likeliest tag, which is what the pipeline's "simple" strategy takes.
    const tagged =
      tags && (await tagTexts({ ...model, tags, foreign: false }, [text]).next()).value;
    outputs.push({
      text,
      ids: [...batch.ids],
      targets: [...batch.targets],
      hidden: base64(await network.forward(batch, (ops) => encode(ops, architecture))),
      logits: base64(await network.forward(batch, logitsOf(architecture, tags ? 'ner' : 'mlm'))),
      entities: tags && toEntities(text, decode(tagged, { tags, foreign: true }).spans),
    });
    if (outputs.length === Number(count)) break;
  }
  network.dispose();
  await new Promise((written) => process.stdout.write(`${JSON.stringify(outputs)}\n`, written));
}
// Dawn can keep Node alive.
process.exit();
