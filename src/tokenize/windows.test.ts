import fc from 'fast-check';
import { expect, test } from 'vitest';
import { windowRanges } from './windows.ts';

test('a text that fits is one window, and an empty one is none', () => {
  expect(windowRanges(510, 512)).toEqual([{ start: 0, end: 510, ownedStart: 0, ownedEnd: 510 }]);
  expect(windowRanges(0, 512)).toEqual([]);
});

test('every token is owned once, by a window that fits and gives it context', () => {
  const check = (count, maxLength) => {
    const context = Math.floor((maxLength - 2) / 8);
    let owned = 0;
    for (const { start, end, ownedStart, ownedEnd } of windowRanges(count, maxLength)) {
      expect(end - start).toBeLessThanOrEqual(maxLength - 2);
      expect(end).toBeLessThanOrEqual(count);
      expect(ownedStart).toBe(owned);
      expect(ownedEnd).toBeGreaterThan(ownedStart);
      expect(ownedStart - start).toBeGreaterThanOrEqual(start === 0 ? 0 : context);
      expect(end - ownedEnd).toBeGreaterThanOrEqual(end === count ? 0 : context);
      owned = ownedEnd;
    }
    expect(owned).toBe(count);
  };
  const counts = fc.integer({ min: 1, max: 2000 });
  fc.assert(fc.property(counts, fc.integer({ min: 8, max: 512 }), check), { seed: 1 });
});
