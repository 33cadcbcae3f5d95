// Shows what training would mask in some of the user's own texts.
import { maskableWindows, maskWindow, unitsOf } from '../evaluate/masking.ts';
import { NO_LABEL } from '../ops/batch.ts';
import type { Document } from '../recipe/document.ts';
import type { Masking, PreviewPiece } from '../recipe/masking.ts';
import { hash, shuffled } from '../recipe/random.ts';
import { Segmenter } from '../tokenize/segmenter.ts';
import type { Tokenizer } from '../tokenize/tokenizer.ts';
import { createJoiner, type Joiner } from '../tokenize/units.ts';

const SHOWN = { texts: 4, characters: 200 };

function piecesOf(
  tokenizer: Tokenizer,
  join: Joiner,
  { text: whole, spans }: Document,
  key: number,
): PreviewPiece[] {
  const text = whole.length > SHOWN.characters ? `${whole.slice(0, SHOWN.characters)}…` : whole;
  const { starts, ends } = tokenizer.encode(text);
  const framing = { tokenizer, maxLength: 4 * starts.length + 8 };
  const [window] = maskableWindows(framing, text, (tokens) => join(tokens, { text, spans }));
  if (!window) return [{ text }];
  const masked = maskWindow(tokenizer, window, key);
  const pieces: PreviewPiece[] = [];
  let shown = 0;
  for (const unit of unitsOf(window)) {
    // A window's first token is not in the text, and tokens of one character share its offsets.
    const [start, end] = [Math.max(starts[unit[0] - 1], shown), ends[unit.at(-1)! - 1]];
    const hidden = masked.ids[unit[0]] === tokenizer.special.mask;
    const kept = unit.every((at) => masked.ids[at] === window.ids[at]);
    const chosen = masked.labels[unit[0]] !== NO_LABEL;
    const fate = hidden ? 'hidden' : !chosen ? 'context' : kept ? 'kept' : 'replaced';
    pieces.push({ text: text.slice(shown, start) }, { text: text.slice(start, end), fate });
    shown = end;
  }
  return [...pieces, { text: text.slice(shown) }].filter((piece) => piece.text);
}

/** Each `draw` picks other texts, whatever the settings, so that settings can be compared. */
export function previewMasks(
  tokenizer: Tokenizer,
  documents: Document[],
  settings: Masking,
  draw: number,
): PreviewPiece[][] {
  const join = createJoiner(settings, new Segmenter());
  return shuffled(documents, hash(draw))
    .slice(0, SHOWN.texts)
    .map((document, index) => piecesOf(tokenizer, join, document, hash(draw, index)));
}
