/** A 53-bit hash, never 0: two multiplicative hashes side by side. */
export function hashText(text: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    high = Math.imul(high ^ unit, 0x01000193);
    low = Math.imul(low ^ (low >>> 15) ^ unit, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) || 1;
}

/** A number for each distinct text, in 12 bytes a slot. A Map stops at 16 million entries. */
export class SeenTexts {
  private hashes = new Float64Array(1024);
  private values = new Int32Array(1024);
  private size = 0;

  private slotOf(hash: number): number {
    const mask = this.hashes.length - 1;
    let slot = hash & mask;
    while (this.hashes[slot] !== 0 && this.hashes[slot] !== hash) slot = (slot + 1) & mask;
    return slot;
  }

  get(hash: number): number | undefined {
    const slot = this.slotOf(hash);
    return this.hashes[slot] === 0 ? undefined : this.values[slot];
  }

  set(hash: number, value: number): void {
    const slot = this.slotOf(hash);
    if (this.hashes[slot] === 0) this.size++;
    this.hashes[slot] = hash;
    this.values[slot] = value;
    if (this.size * 1.5 < this.hashes.length) return;
    const { hashes, values } = this;
    this.hashes = new Float64Array(hashes.length * 2);
    this.values = new Int32Array(hashes.length * 2);
    this.size = 0;
    hashes.forEach((old, index) => old !== 0 && this.set(old, values[index]));
  }
}
