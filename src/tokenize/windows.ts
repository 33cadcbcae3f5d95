/** Token indices, ends exclusive. A window is scored only on the tokens that it owns. */
export interface WindowRange {
  start: number;
  end: number;
  ownedStart: number;
  ownedEnd: number;
}

const FRAME_TOKENS = 2;
const OVERLAP_SHARE = 1 / 4;

/**
 * The fewest windows, of even length, that fit `maxLength` with their first and last special
 * tokens. Neighbours overlap, and each owns the half of the overlap that is nearer its middle.
 */
export function windowRanges(tokenCount: number, maxLength: number): WindowRange[] {
  if (tokenCount === 0) return [];
  const capacity = maxLength - FRAME_TOKENS;
  const overlap = Math.floor(capacity * OVERLAP_SHARE);
  const count = Math.max(1, Math.ceil((tokenCount - overlap) / (capacity - overlap)));
  const start = (index: number): number => Math.floor((index * (tokenCount - overlap)) / count);
  return Array.from({ length: count }, (_, index) => ({
    start: index === 0 ? 0 : start(index),
    end: start(index + 1) + overlap,
    ownedStart: index === 0 ? 0 : start(index) + (overlap >> 1),
    ownedEnd: index === count - 1 ? tokenCount : start(index + 1) + (overlap >> 1),
  }));
}
