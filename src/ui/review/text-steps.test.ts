import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextSteps } from './text-steps.ts';

test('steps by word in spaced text, and by character in Chinese', () => {
  const text = 'Ada’s  café, 北京𠮷 👩‍🚀🇳🇴';
  const steps = new TextSteps(text);
  const seen = [];
  for (let step = steps.next(0, 1, 'word'); step; step = steps.next(step.end, 1, 'word'))
    seen.push(text.slice(step.start, step.end));
  expect(seen).toEqual(['Ada’s', 'café', ',', '北', '京', '𠮷', '👩‍🚀', '🇳🇴']);
});

test('no drag or key leaves a selection blank at an end, or inside a grapheme', () => {
  const graphemes = fc.array(fc.constantFrom('a', 'e\u0301', ' ', '\r\n', '北', '𠮷', '👩‍🚀', '🇳🇴'), {
    minLength: 1,
  });
  const move = fc.tuple(
    fc.constantFrom('start', 'end'),
    fc.constantFrom(-1, 1),
    fc.constantFrom('word', 'grapheme'),
  );
  const property = fc.property(
    graphemes,
    fc.nat(),
    fc.nat(),
    fc.array(move),
    (parts, a, b, moves) => {
      const text = parts.join('');
      const edges = [0, ...parts.map((_, index) => parts.slice(0, index + 1).join('').length)];
      const steps = new TextSteps(text);
      const [start, end] = [a, b].map((offset) => offset % (text.length + 1)).sort((x, y) => x - y);
      let selection = steps.snap({ start, end });
      expect(!selection).toBe(!text.slice(start, end).trim());
      for (const each of selection ? moves : []) {
        expect(edges).toEqual(expect.arrayContaining([selection.start, selection.end]));
        expect(text.slice(selection.start, selection.end)).toMatch(/^\S(.*\S)?$/su);
        selection = steps.resize(selection, ...each) ?? selection;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
