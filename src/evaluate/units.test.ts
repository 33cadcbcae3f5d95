import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openModel } from '../model-files/open.ts';
import { scratchModel } from '../model-files/scratch.ts';
import { tinyFolder } from '../model-files/testing/folders.ts';
import { NO_LABEL } from '../ops/batch.ts';
import { randomStream } from '../recipe/random.ts';
import { Segmenter } from '../tokenize/segmenter.ts';
import { createJoiner } from '../tokenize/units.ts';
import { rangesAroundUnits } from '../tokenize/windows.ts';
import { TASKS } from '../train/task.ts';

const WORDS = ['银行', '今天', '宣布', '经济', '问题', '我们', '的', 'tokenization', 'a', 'opened'];
const ENTITIES = ['澜星科技集团股份有限公司', 'Harlow Institute of Port Avery', '临江市'];
const PHRASES = ['量化宽松政策', 'interest rate'];
const FILLER = String.fromCodePoint(...Array.from({ length: 2000 }, (_, at) => 0x4e00 + at));
// Spelt out, so that the vocabulary has letters and English words take several tokens.
const alphabet = [...WORDS, ...ENTITIES, ...PHRASES, 'abcdefghijklmnopqrstuvwxyz，'].join('');
const suffixes = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => `q${letter}`);
const model = await scratchModel(Array(2).fill([...alphabet, ...suffixes, FILLER].join(' ')));
const { tokenizer } = model;

function unitTexts(tokenizer, text, settings, spans = [], segmenter = new Segmenter()) {
  const tokens = tokenizer.encode(text);
  const joined = createJoiner(settings, segmenter)(tokens, { text, spans });
  const firsts = [...joined.keys()].filter((at) => !joined[at]).map((at) => tokens.starts[at]);
  return firsts.map((start, at) => text.slice(start, firsts[at + 1]).trim()).join('|');
}

describe.each(['bert-mlm', 'roberta-mlm', 'xlm-roberta-mlm'])('the units of %s', async (name) => {
  const { tokenizer } = await openModel(await tinyFolder(name));
  const units = (...rest) => unitTexts(tokenizer, ...rest);

  test('are words, in English and Chinese', () => {
    expect(units('selling tokens 今天银行开设', { masking: 'word' })).toBe(
      'selling|tokens|今天|银行|开设',
    );
  });

  test('take in listed phrases, in any case, but not from inside a word', () => {
    const phrases = ['NEW  office', '青梧银行', '青梧'];
    expect(units('a new office renew offices 在青梧银行', { masking: 'word', phrases })).toBe(
      'a|new office|renew|offices|在|青梧银行',
    );
  });

  test('take in entities only when asked to, with any word that they cut', () => {
    const spans = [{ start: 3, end: 10, label: 'LOC' }];
    expect(units('in Port Avery a', { masking: 'entity' }, spans)).toBe('in|Port Avery|a');
    expect(units('in Port Avery a', { masking: 'word' }, spans)).toBe('in|Port|Avery|a');
  });
});

test('a record of words overrules the dictionary', () => {
  const first = new Segmenter();
  const units = (segmenter) =>
    unitTexts(tokenizer, '银行今天，宣布', { masking: 'word' }, [], segmenter);
  expect(units(first)).toBe('银行|今天|，|宣布');
  expect([...first.record()]).toEqual([2, 2, 2]);
  expect(units(new Segmenter(Uint16Array.of(1, 3, 2)))).toBe('银|行今天|，|宣布');
});

test('windows own each token once, and cut no unit that fits in one', () => {
  const lengths = fc.array(
    fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 40 })),
    {
      size: 'medium',
    },
  );
  const property = fc.property(lengths, fc.integer({ min: 8, max: 64 }), (units, maxLength) => {
    const lengthAt = units.flatMap((length) => Array(length).fill(length));
    const joined = Uint8Array.from(units.flatMap((length) => [0, ...Array(length - 1).fill(1)]));
    let owned = 0;
    for (const { start, end, ownedStart, ownedEnd } of rangesAroundUnits(joined, maxLength)) {
      expect(ownedStart).toBe(owned);
      expect(start <= ownedStart && ownedStart < ownedEnd && ownedEnd <= end).toBe(true);
      expect(end - start + 2).toBeLessThanOrEqual(maxLength);
      const cuts = [start, end, ownedEnd].filter((at) => joined[at]);
      expect(cuts.filter((at) => lengthAt[at] + 2 <= maxLength)).toEqual([]);
      owned = ownedEnd;
    }
    expect(owned).toBe(joined.length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

/** Short titles with long entities, and every tenth a document of several windows. */
function corpus() {
  const random = randomStream(7);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: 320 }, (_, index) => {
    const document = { text: '', spans: [], parts: [] };
    for (let count = index % 10 ? 2 + (index % 4) : 40; count > 0; count--) {
      const list = pick([WORDS, WORDS, ENTITIES, PHRASES]);
      const [start, part] = [document.text.length, pick(list)];
      if (list === ENTITIES) document.spans.push({ start, end: start + part.length, label: 'X' });
      document.parts.push({ part, isEntity: list === ENTITIES });
      document.text += `${part} `;
    }
    return document;
  });
}

const SURE = { ids: new Int32Array(7), labels: new Int32Array(7) };

function fateOf(masked, at) {
  if (!masked || masked.labels[at] === NO_LABEL) return 'none';
  if (masked.ids[at] === tokenizer.special.mask) return 'hidden';
  return masked.ids[at] === masked.labels[at] ? 'kept' : 'replaced';
}

test.each(['token', 'word', 'entity'])(
  'a million tokens masked by %s: 15%, 80/10/10, and nothing split',
  (masking) => {
    const train = corpus();
    const task = TASKS.mlm(
      model,
      { tokenizer, maxLength: 48 },
      { train },
      { masking, phrases: PHRASES },
    );
    const windows = train.flatMap((document) => task.windowsOf(document));
    // What must stay whole is known from how the texts were made, not from the code under test.
    const wholes = train
      .flatMap(({ parts }) => parts)
      .flatMap(({ part, isEntity }) => {
        const lengthOf = (text) => tokenizer.encode(text).ids.length;
        if (masking === 'token') return Array(lengthOf(part)).fill(1);
        if (!isEntity || masking === 'entity') return lengthOf(part);
        const words = new Intl.Segmenter('zh', { granularity: 'word' }).segment(part);
        return [...words].map(({ segment }) => lengthOf(segment)).filter(Boolean);
      });

    const fates = { none: 0, hidden: 0, replaced: 0, kept: 0 };
    let [tokens, squares, split, mixed] = [0, 0, 0, 0];
    for (let key = 0; tokens < 1e6; key++) {
      const drawn = windows.flatMap((window, index) => {
        // After a first window that is sure of a target, as in a batch.
        const [, masked] = task.examples([SURE, window], key * windows.length + index);
        return [...window.labels.keys()]
          .filter((at) => window.labels[at] !== NO_LABEL)
          .map((at) => fateOf(masked, at));
      });
      let at = 0;
      for (const length of wholes) {
        const unit = drawn.slice(at, (at += length));
        for (const fate of unit) fates[fate]++;
        split += +(unit.includes('none') && new Set(unit).size > 1);
        mixed += +(unit.includes('hidden') && new Set(unit).size > 1);
        squares += length ** 2;
      }
      expect(at).toBe(drawn.length);
      tokens += at;
    }

    expect({ split, mixed }).toEqual({ split: 0, mixed: 0 });
    const chosen = tokens - fates.none;
    // Three standard errors, for tokens that are drawn a unit at a time.
    const within = (count, total, share) =>
      expect(Math.abs(count / total - share)).toBeLessThan(
        3 * Math.sqrt((share * (1 - share) * squares) / tokens / total),
      );
    within(chosen, tokens, 0.15);
    within(fates.hidden, chosen, 0.8);
    within(fates.replaced, chosen, 0.1);
    within(fates.kept, chosen, 0.1);
  },
);
