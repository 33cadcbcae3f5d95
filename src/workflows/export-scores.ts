// Scores a model that another runtime runs, on Tagsmith's own tokens and windows.
import { decode, taughtTokens } from '../evaluate/decoding.ts';
import { toWindows } from '../evaluate/examples.ts';
import { scoreSpans } from '../evaluate/metrics.ts';
import type { Model } from '../model-files/model.ts';
import { NO_LABEL } from '../ops/batch.ts';
import type { Document, Span } from '../recipe/document.ts';

/** From one window's ids to its logits: [tokens, tags]. */
export type WindowRunner = (ids: Int32Array) => Promise<Float32Array>;

/** Entity F1, decoded as Tagsmith decodes. */
export async function scoreRunner(
  { tokenizer, maxLength, tags = [], trainedHere }: Model,
  documents: Document[],
  run: WindowRunner,
): Promise<number> {
  const framing = { tokenizer, maxLength };
  const scheme = { tags, foreign: !trainedHere };
  const predicted: Span[][] = [];
  for (const { text } of documents) {
    const tokens = tokenizer.encode(text);
    const rows: Float32Array[] = [];
    for (const { ids, labels } of toWindows(
      framing,
      tokens.ids,
      new Int32Array(tokens.ids.length),
    )) {
      const logits = await run(ids);
      labels.forEach((label, at) => {
        if (label !== NO_LABEL)
          rows.push(logits.subarray(at * tags.length, (at + 1) * tags.length));
      });
    }
    predicted.push(decode(taughtTokens(text, { tokens, logits: rows }, scheme), scheme).spans);
  }
  return scoreSpans(
    documents.map(({ spans }) => spans),
    predicted,
  ).f1;
}
