// BERT's masking. A window comes in with every token that may be masked labelled by its own id.
import { NO_LABEL } from '../ops/batch.ts';
import { hash, randomStream, shuffled } from '../recipe/random.ts';
import type { Tokenizer, Tokens } from '../tokenize/tokenizer.ts';
import { hasTarget, toWindows, type Framing, type Window } from './examples.ts';

export const MASKED_SHARE = 0.15;
/** Of the chosen units, these become [MASK] and random tokens; the rest stay as they are. */
const HIDDEN_SHARE = 0.8;
const REPLACED_SHARE = 0.1;

export function maskableWindows(
  framing: Framing,
  text: string,
  join?: (tokens: Tokens) => Uint8Array | undefined,
): Window[] {
  const tokens = framing.tokenizer.encode(text);
  const labels = tokens.ids.map((id) => (framing.tokenizer.specialIds.has(id) ? NO_LABEL : id));
  return toWindows(framing, tokens.ids, labels, join?.(tokens)).filter(hasTarget);
}

/** The places of each unit's maskable tokens. */
export function unitsOf({ labels, joined }: Window): number[][] {
  const units: number[][] = [];
  let unit: number[] = [];
  labels.forEach((label, at) => {
    if (!joined?.[at] && unit.length > 0) unit = [];
    if (label !== NO_LABEL && unit.push(at) === 1) units.push(unit);
  });
  return units;
}

function randomToken({ size, specialIds }: Tokenizer, random: () => number): number {
  for (;;) {
    const id = Math.floor(random() * size);
    if (!specialIds.has(id)) return id;
  }
}

/**
 * Every unit has the same chance whatever its length, so every token has it too. Filling a budget
 * of tokens instead would pass over the long entities of short texts.
 */
export function maskWindow(tokenizer: Tokenizer, window: Window, key: number, least = 0): Window {
  const random = randomStream(key);
  const units = unitsOf(window);
  // Rounding at random keeps the share exact on average, however short the windows are.
  const count = Math.max(least, Math.floor(MASKED_SHARE * units.length + random()));
  const masked = { ids: window.ids.slice(), labels: window.labels.map(() => NO_LABEL) };
  for (const unit of shuffled(units, hash(key, 1)).slice(0, count)) {
    const draw = random();
    for (const at of unit) {
      masked.labels[at] = window.ids[at];
      if (draw < HIDDEN_SHARE) masked.ids[at] = tokenizer.special.mask;
      else if (draw < HIDDEN_SHARE + REPLACED_SHARE)
        masked.ids[at] = randomToken(tokenizer, random);
    }
  }
  return masked;
}

/** Leaves out windows that drew no mask, as they have no loss, but never all of them. */
export function maskWindows(tokenizer: Tokenizer, windows: Window[], key: number): Window[] {
  const masked = windows
    .map((window, index) => maskWindow(tokenizer, window, hash(key, index)))
    .filter(hasTarget);
  return masked.length > 0
    ? masked
    : windows.slice(0, 1).map((window) => maskWindow(tokenizer, window, key, 1));
}
