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

/**
 * Windows whose edges, and the edges of what they own, never come before a `joined` token. Only a
 * unit that is longer than a window is cut.
 */
export function rangesAroundUnits(joined: Uint8Array, maxLength: number): WindowRange[] {
  const capacity = maxLength - FRAME_TOKENS;
  const context = Math.floor((capacity * OVERLAP_SHARE) / 2);
  /** The last edge between units that is after `least` and not after `most`. */
  const lastEdge = (least: number, most: number): number | undefined => {
    for (let at = Math.min(most, joined.length); at > least; at--) if (!joined[at]) return at;
  };
  const ranges: WindowRange[] = [];
  for (let ownedStart = 0; ownedStart < joined.length; ownedStart = ranges.at(-1)!.ownedEnd) {
    let start = Math.max(0, ownedStart - context);
    while (start < ownedStart && joined[start]) start++;
    // A long unit goes without its context.
    if (!lastEdge(ownedStart, start + capacity)) start = ownedStart;
    const end = lastEdge(ownedStart, start + capacity) ?? start + capacity;
    const ownedEnd = end === joined.length ? end : (lastEdge(ownedStart, end - context) ?? end);
    ranges.push({ start, end, ownedStart, ownedEnd });
  }
  return ranges;
}
