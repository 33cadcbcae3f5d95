import { expect, test } from 'vitest';
import { scratchModel } from '../model-files/scratch.ts';
import { NO_LABEL } from '../ops/batch.ts';
import { maskableWindows, maskWindows } from './masking.ts';

const characters = Array.from({ length: 500 }, (_, index) =>
  String.fromCodePoint(0x4e00 + index),
).join('');
const { tokenizer } = await scratchModel([characters, characters]);
const framing = { tokenizer, maxLength: 64 };
const maskedPlaces = ({ labels }) => [...labels.keys()].filter((at) => labels[at] !== NO_LABEL);

test('15% of tokens are chosen; 80% of those are hidden, 10% replaced and 10% kept', () => {
  const counts = { tokens: 0, chosen: 0, hidden: 0, kept: 0, special: 0, changedElsewhere: 0 };
  for (let key = 0; key < 10_000; key++) {
    const text = characters.slice(key % 400, (key % 400) + 7 + (key % 50));
    const [window] = maskableWindows(framing, text);
    const [masked] = maskWindows(tokenizer, [window], key);
    counts.tokens += text.length;
    masked.ids.forEach((id, at) => {
      if (masked.labels[at] === NO_LABEL)
        return (counts.changedElsewhere += +(id !== window.ids[at]));
      counts.chosen++;
      counts.hidden += +(id === tokenizer.special.mask);
      counts.kept += +(id === masked.labels[at]);
      const drewSpecial = id !== tokenizer.special.mask && tokenizer.specialIds.has(id);
      counts.special += +(drewSpecial || tokenizer.specialIds.has(window.ids[at]));
    });
  }
  expect(counts).toMatchObject({ special: 0, changedElsewhere: 0 });
  expect(Math.abs(counts.chosen / counts.tokens - 0.15)).toBeLessThan(0.001);
  expect(Math.abs(counts.hidden / counts.chosen - 0.8)).toBeLessThan(0.006);
  expect(Math.abs(counts.kept / counts.chosen - 0.1)).toBeLessThan(0.005);
});

test('one key gives one set of masks, and another key another', () => {
  const windows = maskableWindows(framing, characters);
  const places = (key) => maskWindows(tokenizer, windows, key).map(maskedPlaces);
  expect(places(1)).toEqual(places(1));
  expect(places(1)).not.toEqual(places(2));
});

test('a batch of one short line always has a target', () => {
  const windows = maskableWindows(framing, characters[0]);
  for (let key = 0; key < 50; key++)
    expect(maskWindows(tokenizer, windows, key).map(maskedPlaces)).toEqual([[1]]);
});

test('each token of a long text can be masked in exactly one window', () => {
  const labels = maskableWindows(framing, characters).flatMap((window) => [...window.labels]);
  expect(labels.filter((label) => label !== NO_LABEL)).toEqual([
    ...tokenizer.encode(characters).ids,
  ]);
});
