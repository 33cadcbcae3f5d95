/**
 * Reads SentencePiece's compiled normalisation rules: a double-array trie over UTF-8 bytes, then
 * the replacements, each ended by a zero. Like the Rust library, it answers with the rule of the
 * shortest prefix that has one.
 */
export function readCharacterMap(base64: string): (unit: string) => string | undefined {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const trieBytes = new DataView(bytes.buffer).getUint32(0, true);
  const trie = new Uint32Array(bytes.buffer, 4, trieBytes / 4);
  const replacements = bytes.subarray(4 + trieBytes);
  const offset = (node: number): number => (node >>> 10) << ((node & 0x200) >>> 6);
  const encoder = new TextEncoder();
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  return (unit) => {
    let position = offset(trie[0]);
    for (const byte of encoder.encode(unit)) {
      const node = trie[(position ^= byte)];
      if (byte === 0 || (node & 0x800000ff) !== byte) return undefined;
      position ^= offset(node);
      if (node & 0x100) {
        const start = trie[position] & 0x7fffffff;
        return decoder.decode(replacements.subarray(start, replacements.indexOf(0, start)));
      }
    }
    return undefined;
  };
}
