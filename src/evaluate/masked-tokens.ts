// Scores a masked language model, and asks it to fill masks.
import { logitsOf, lossTerms } from '../encoder/encoder.ts';
import { NO_LABEL } from '../ops/batch.ts';
import type { MaskFilling, Scores } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import { forwardAll, hasTarget, toWindows, type Framing, type Runner } from './examples.ts';
import { maskableWindows, maskWindows } from './masking.ts';
import { logSoftmax } from './softmax.ts';

/** The same masks, by token, for every run, seed and mode, so that scores on one text can be compared. */
const FIXED_MASKS = 0;

export async function scoreMasked(
  model: Runner & Framing,
  texts: string[],
  signal?: AbortSignal,
): Promise<Scores> {
  const windows = texts.flatMap((text) => maskableWindows(model, text));
  const masked = maskWindows(model.tokenizer, windows, FIXED_MASKS);
  const terms = lossTerms(model.architecture, 'mlm').map((term) => ({ ...term, sum: 0, count: 0 }));
  const passes = terms.map(({ compute }) => compute);
  let pass = 0;
  for await (const losses of forwardAll(model, masked, passes, signal)) {
    const term = terms[pass++ % terms.length];
    for (const loss of losses) term.sum += loss;
    term.count += losses.length;
  }
  const parts = terms.map(({ weight, sum, count }) => (weight * sum) / Math.max(count, 1));
  return { loss: parts.reduce((sum, part) => sum + part), perplexity: Math.exp(parts[0]) };
}

/** The likeliest `count` tokens for each [MASK] in the text. */
export async function fillMask(
  model: Runner & Framing,
  text: string,
  count: number,
): Promise<MaskFilling[][]> {
  const { tokenizer, architecture } = model;
  // A space before a mask belongs to the token that fills it, in the tokenizers that keep spaces.
  const parts = text.split(/\s?\[MASK\]/);
  if (parts.length === 1) refuse({ code: 'no-mask-in-text' });
  const { mask } = tokenizer.special;
  const ids = Int32Array.from(
    parts.flatMap((part) => [mask, ...tokenizer.encode(part).ids]).slice(1),
  );
  const windows = toWindows(
    model,
    ids,
    ids.map((id) => (id === mask ? id : NO_LABEL)),
  ).filter(hasTarget);

  const fillings: MaskFilling[][] = [];
  for await (const logits of forwardAll(model, windows, logitsOf(architecture, 'mlm'))) {
    for (let at = 0; at < logits.length; at += architecture.vocabularySize) {
      const row = logSoftmax(logits.subarray(at, at + architecture.vocabularySize));
      const best = [...Array(tokenizer.size).keys()]
        .sort((a, b) => row[b] - row[a])
        .slice(0, count);
      fillings.push(
        best.map((id) => ({ token: tokenizer.token(id), probability: Math.exp(row[id]) })),
      );
    }
  }
  return fillings;
}
