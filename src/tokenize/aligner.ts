import type { Scheme } from './scheme.ts';

/** Keeps its memory from one text to the next, which an array of numbers would not. */
export class IntegerList {
  values = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.values);
      this.values = grown;
    }
    this.values[this.length++] = value;
  }

  /** Gives a copy of the values, and empties the list. */
  take(): Int32Array {
    const values = this.values.slice(0, this.length);
    this.length = 0;
    return values;
  }
}

const width = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);

/** Normalises a text, and then tells where in it each UTF-16 unit of the result came from. */
export class Aligner {
  private original = '';
  private readonly origins = new IntegerList();
  /** What each character of one UTF-16 unit becomes, once it has been seen: `null` if itself. */
  private readonly replacements = new Array<string | null>(2 ** 16);

  constructor(private readonly scheme: Scheme) {}

  private replacement(unit: string): string | null {
    const normalized = this.scheme.normalize(unit);
    return normalized === unit ? null : normalized;
  }

  normalize(original: string): string {
    const { origins, replacements } = this;
    const clusters = this.scheme.clusters?.(original);
    this.original = original;
    origins.length = 0;
    let [normalized, copied] = ['', 0];
    for (let start = 0, end; start < original.length; start = end) {
      const code = original.codePointAt(start)!;
      end = start + (clusters?.get(start)?.length ?? width(code));
      let replacement = end - start === 1 ? replacements[code] : undefined;
      if (replacement === undefined) {
        replacement = this.replacement(original.slice(start, end));
        if (end - start === 1) replacements[code] = replacement;
      }
      if (replacement !== null) {
        normalized += original.slice(copied, start) + replacement;
        copied = end;
      }
      for (let count = replacement?.length ?? end - start; count > 0; count--) origins.push(start);
    }
    origins.push(original.length);
    return normalized + original.slice(copied);
  }

  startOf(index: number): number {
    return this.origins.values[index];
  }

  endOf(index: number): number {
    const start = this.startOf(index);
    return start + width(this.original.codePointAt(start)!);
  }
}
